// The port: all that the app and the API can ask of one owner's mind. It opens the transactions and reads the store,
// so that no route does. It knows nothing of HTTP, and hands out no store and no Moment.

import type { Chat } from "../door/chat.ts";
import type { MindAccess } from "../mind/access.ts";
import type { AgentTool } from "../mind/agent-tools/tools.ts";
import { addCare, careList, changeCare, recordDose, stopCare, undoDose } from "../mind/care/doses.ts";
import { changeDate, choose } from "../mind/choices/choices.ts";
import { undoable } from "../mind/choices/undo.ts";
import { hearOwner, linesSoFar, stopAnswer } from "../mind/conversation/conversation.ts";
import {
  giveRules,
  instruct,
  instructions,
  leaveAlone,
  withdrawInstruction,
} from "../mind/instructions/instructions.ts";
import { giveVerdict, learned } from "../mind/learning/learning.ts";
import { takeImport } from "../mind/listening/backlog.ts";
import { looseEnds } from "../mind/loose-ends/list.ts";
import { forget } from "../mind/memory/forgetting.ts";
import { plans } from "../mind/memory/surfaces.ts";
import type { Moment } from "../mind/moment.ts";
import { spendReport } from "../mind/spend/report.ts";
import { answerOffer, lastOffers } from "../mind/tools/offers.ts";
import { cancelPromise } from "../mind/tools/schedule.ts";
import { lastTurns } from "../mind/turns/views.ts";
import { boost, setQuiet, wakeNow } from "../mind/waking/steer.ts";
import { historyOf, statusOf } from "../mind/waking/views.ts";
import { unsubscribe } from "../store/app/subscriptions.ts";
import { removePage } from "../store/mind/pages.ts";
import { endStandDown } from "../store/mind/stand-downs.ts";
import { removeLesson } from "../store/noticed/lessons.ts";
import { exportDrives, importDrives, pressures } from "./drives.ts";
import { lastDaysRemarks, silences, timeline } from "./looking-back.ts";
import {
  addOwnersMemory,
  editMemory,
  fileNamed,
  files,
  memories,
  rewriteStatePage,
  saveFile,
  savePlanPage,
  statePage,
} from "./memory.ts";
import { findMessages, sourcesNow } from "./messages.ts";
import { overview, preferences } from "./overview.ts";
import { addLink, devices, revokeDevice, signIn, signOut, signOutEverywhere, usePass } from "./passes.ts";
import { chosenSurfaces, feedOf } from "./surfaces.ts";
import { activity, answerOf, chatsStoodDownFrom, journal, waitingPromises } from "./thinking.ts";
import { answerLooseEnd, answerWord, looseEndSources, openMissed, todayPage } from "./today.ts";
import { pushTo, subscribeBrowser, webPushState } from "./web-push.ts";

type Work<On, Given extends unknown[], Result> = (on: On, ...given: Given) => Promise<Result> | Result;

function callsOn(mind: MindAccess) {
  const through =
    (way: "look" | "change") =>
    <Given extends unknown[], Result>(work: Work<Moment, Given, Result>) =>
    (...given: Given): Promise<Result> =>
      mind[way]((moment) => work(moment, ...given));
  return {
    /** One transaction, which makes no step due. */
    look: through("look"),
    /** One transaction, which makes a step due. On an error it changes nothing. */
    change: through("change"),
    /** As many transactions as it takes. */
    several:
      <Given extends unknown[], Result>(work: (mind: MindAccess, ...given: Given) => Promise<Result>) =>
      (...given: Given) =>
        work(mind, ...given),
  };
}

/** A call rejects with a UsageError for a wrong request, and gives undefined or false for an id that names nothing. */
export function portOn(mind: MindAccess) {
  const { look, change, several } = callsOn(mind);
  return {
    now: mind.now,
    watch: mind.watch,
    owner: look(({ store }) => store.owner),
    timeZone: look(({ settings }) => settings.zone),
    overview: look(overview),
    preferences: look(preferences),

    // What comes in
    receive: mind.receive,
    importPart: change(takeImport),
    messages: several(findMessages),
    sources: look(sourcesNow),

    // Today and loose ends
    today: look(todayPage),
    answerWord: change(answerWord),
    pressButton: change(choose),
    undoableChoices: look(undoable),
    looseEnds: look(looseEnds),
    looseEndSources: look(looseEndSources),
    answerLooseEnd: change(answerLooseEnd),
    changeDate: change(changeDate),
    openMissed: change(openMissed),

    // Instructions and lessons
    instructions: look(instructions),
    instruct: change(instruct),
    giveRules: change(giveRules),
    leaveAlone: change(leaveAlone),
    removeInstruction: change(withdrawInstruction),
    lessons: look(learned),
    removeLesson: change(({ store, now }, id: string) => removeLesson(store, id, now)),

    // Doses
    care: look(careList),
    addCare: change(addCare),
    changeCare: change(changeCare),
    stopCare: change(stopCare),
    recordDose: change(recordDose),
    undoDose: change(undoDose),

    // The drives, and an outside agent's tools
    driveStatus: look(statusOf),
    drivePressures: look(pressures),
    driveHistory: look(historyOf),
    setQuiet: several(setQuiet),
    boost: several(boost),
    exportDrives: look(exportDrives),
    importDrives: change(importDrives),
    runTool: (tool: AgentTool, input: Record<string, unknown>) => tool.run(mind, input),

    // What it does, and why
    activity: look(activity),
    wake: change(wakeNow),
    turns: look(lastTurns),
    journal: look(journal),
    giveVerdict: change(giveVerdict),
    silences: look(silences),
    lastDaysRemarks: look(lastDaysRemarks),
    timeline: look(timeline),
    spend: look(spendReport),
    offers: look(lastOffers),
    answerOffer: change(answerOffer),
    promises: look(waitingPromises),
    cancelPromise: change(cancelPromise),
    standDowns: look(chatsStoodDownFrom),
    endStandDown: change(({ store }, chat: Chat) => endStandDown(store, chat)),

    // The conversation
    conversation: look(linesSoFar),
    hearOwner: change(hearOwner),
    answerOf: look(answerOf),
    stopAnswer: change(stopAnswer),

    // Memory, plans and files
    memories: look(memories),
    remember: change(addOwnersMemory),
    editMemory: change(editMemory),
    forget: change(forget),
    statePage: look(statePage),
    rewriteStatePage: change(rewriteStatePage),
    plans: look(({ store }) => plans(store)),
    savePlan: change(savePlanPage),
    files: look(files),
    file: look(fileNamed),
    saveFile: change(saveFile),
    removePage: change(({ store }, kind: "plan" | "file" | "surface", name: string) => removePage(store, kind, name)),

    // Surfaces
    chosenSurfaces: change(chosenSurfaces),
    surfaceFeed: several(feedOf),

    // Signing in, and Web Push
    usePass: several(usePass),
    addLink: change(addLink),
    signIn: change(signIn),
    signOut: change(signOut),
    signOutEverywhere: change(signOutEverywhere),
    /** The same, for before the first step may run. */
    tokenChanged: look(signOutEverywhere),
    devices: look(devices),
    revokeDevice: change(revokeDevice),
    webPushState: look(webPushState),
    subscribe: change(subscribeBrowser),
    unsubscribe: change(({ store }, holder: string) => unsubscribe(store, holder)),
    pushTo: several(pushTo),
  };
}

export type MindPort = ReturnType<typeof portOn>;
