import type { TimesWritten } from "../when/when.ts";

const SPELLED_OUT = new Map(
  `u=you,ya=you,ur=your,r=are,yr=your,pls=please,plz=please,pl=please,kindly=please,thx=thanks,thanx=thanks,ta=thanks,ty=thanks,
  tysm=thanks,thankyou=thanks,lmk=let me know,nvm=never mind,nevermind=never mind,dw=do not worry,idk=i do not know,
  dunno=do not know,omw=on my way,b4=before,w=with,abt=about,cos=because,cuz=because,coz=because,bc=because,rn=now,
  gonna=going to,wanna=want to,gotta=got to,lemme=let me,gimme=give me,cld=could,wld=would,wud=would,k=ok,kk=ok,okay=ok,
  yep=yes,yeah=yes,yup=yes,yea=yes,ye=yes,yeh=yes,aye=yes,nope=no,nah=no,im=i am,ive=i have,ill=i will,youre=you are,
  youve=you have,youll=you will,youd=you would,weve=we have,theyre=they are,theyve=they have,theyll=they will,
  itll=it will,thats=that is,whats=what is,whens=when is,wheres=where is,hows=how is,whos=who is,theres=there is,
  heres=here is,hes=he is,shes=she is,its=it is,cant=can not,cannot=can not,wont=will not,dont=do not,doesnt=does not,
  didnt=did not,isnt=is not,arent=are not,wasnt=was not,werent=were not,havent=have not,hasnt=has not,hadnt=had not,
  couldnt=could not,wouldnt=would not,shouldnt=should not,neednt=need not,aint=is not,canceled=cancelled,appt=appointment,hv=have,bday=birthday,
  defo=definitely,def=definitely,prob=probably,probs=probably,sry=sorry,soz=sorry,msg=message,msgs=messages`
    .split(/,\s*/)
    .map((pair) => pair.split("=") as [string, string]),
);

export const spelledOut = (word: string): string => SPELLED_OUT.get(word) ?? word;

/**
 * A sentence in one spelling, for cues and for the classifier: lower case, contractions and chat spelling written out,
 * each day as DAY, each time as TIME, each number as N, and no punctuation but `?` and `,`.
 */
export function plainOf(sentence: string, { days, clocks }: TimesWritten): string {
  const masks = [
    ...days.map((day) => ({ ...day, mask: "\uE000" })),
    ...clocks.map((clock) => ({ ...clock, mask: "\uE001" })),
  ];
  const masked = masks
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end, mask }) => `${text.slice(0, start)} ${mask} ${text.slice(end)}`, sentence)
    .toLowerCase()
    .replace(/\b(we|he|she|that)['’]ll\b/g, "$1 will")
    .replace(/\b(i|we|they)['’]d\b/g, "$1 would")
    .replace(/\bwe['’]re\b/g, "we are")
    .replace(/['’]/g, "")
    .replace(/([a-z])\1{2,}/g, "$1");
  const words = masked.match(/[\p{L}\p{N}]+(?:[.,]\d+)*|[\uE000\uE001?,%👍✅👌]|[$£€₹]/gu) ?? [];
  return words
    .map((word) =>
      word === "\uE000"
        ? "DAY"
        : word === "\uE001"
          ? "TIME"
          : (SPELLED_OUT.get(word) ?? (/\d/.test(word) ? "N" : /[$£€₹]/.test(word) ? "$" : word)),
    )
    .join(" ")
    .replace(/DAY(?: ,)?(?: DAY)+/g, "DAY");
}
