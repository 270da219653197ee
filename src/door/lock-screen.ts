const MONEY =
  /[$€£¥₹]\s?\d|\d\s?[$€£¥₹]|\b(?:usd|eur|gbp|aud|cad|nzd|inr|chf|rs\.?)\s?\d|\d\s?(?:usd|eur|gbp|dollars?|euros?|pounds|quid|bucks|rupees)\b|\b(?:balance|overdra\w+|debt|loan|mortgage|salary|arrears|iban|bailiff\w*)\b/i;

const HEALTH =
  /\b(?:doctor|dr|gp|nurse|midwife|clinic\w*|hospi\w+|pharmac\w+|chemist|prescri\w+|medic\w+|meds|doses?|pills?|tablets?|insulin|oxygen|dialysis|chemo\w*|\w*therap\w+|psych\w+|counsell?\w+|surg(?:ery|eon)|diagnos\w+|biopsy|mri|ultrasound|x-ray|blood|pregnan\w+|ivf|hiv|cancer|diabet\w+|dentist|dental|\w+olog(?:y|ist)|vaccin\w+|injections?|rehab|\d+\s?mg)\b/i;

/** Anyone near the phone can read a push, so one about health or money gives way to a line that says less. */
export const forLockScreen = (text: string, discreet = "Something needs you soon."): string =>
  MONEY.test(text) || HEALTH.test(text) ? `${discreet} Open Insula to see it.` : text;
