/** A script for the iOS app Scriptable, which draws the widget feed on the home screen. */
export const scriptableWidget = (url: string, token: string): string => `// Insula's widget, for Scriptable.
const FEED = ${JSON.stringify(url)};
const TOKEN = ${JSON.stringify(token)};

const request = new Request(FEED);
request.headers = { Authorization: "Bearer " + TOKEN };
request.timeoutInterval = 15;
const answer = await request.loadJSON().catch(() => ({}));
const why = answer.error ? "This widget was signed out." : "I cannot be reached just now.";
const feed = answer.title ? answer : { title: "Insula", lines: [why] };

const shade = (light, dark) => Color.dynamic(new Color(light), new Color(dark));
const widget = new ListWidget();
widget.backgroundColor = shade("#f5f2ea", "#121817");
widget.url = FEED.replace("surface/widget", "");
widget.refreshAfterDate = new Date(Date.now() + 15 * 60 * 1000);

const title = widget.addText(feed.title);
title.font = new Font("Georgia", 19);
title.textColor = shade("#1d2422", "#e9e6dc");
title.minimumScaleFactor = 0.7;
widget.addSpacer();
for (const line of feed.lines) {
  const text = widget.addText(line);
  text.font = Font.systemFont(12);
  text.textColor = shade("#5b635f", "#9ba6a1");
}

Script.setWidget(widget);
if (!config.runsInWidget) await widget.presentSmall();
Script.complete();
`;
