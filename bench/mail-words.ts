/** The stock that generated mail is made from. "{name}" in a sentence is filled from the list of that name. */
const list = (items: string): string[] => items.split("|").map((item) => item.trim());

export const WORDS = {
  first: list(`Priya|Marcus|Joelle|Theo|Renee|Owen|Bea|Carla|Ray|Helen|Imani|Luis|Yuki|Farid|Greta|Noor|Callum|Zoë`),
  last: list(`Raman|Bell|Fontaine|Okafor|Castillo|Pruitt|Lindqvist|Nguyen|Kowalski|Alvarez|Haddad|Müller|Sato`),
  client: list(`Harbor Books|Tidewater|Northfield|Juniper Hall|Copper Kettle|Redwing|Alder Street|Bluestem|Marlowe|
    Foxglove|Kestrel|Old Mill|Summit Clinic|Lantern Theater|Pinecrest|Waverly`),
  thing: list(`budget|contract|slide deck|floor plan|estimate|press release|catalog|survey|timeline|invoice|proof|
    photo shoot|newsletter|site map|guest list|style guide|annual report|signage|menu|brochure`),
  stage: list(`first round|revisions|next steps|kickoff|final files|open points|second draft|costs|review notes`),
  quality: list(`solid|a little long|much clearer|close to final|rough in places|better than expected|too formal`),
  act: list(`send me|look over|sign|approve|update|forward|confirm|print|share|finish`),
  day: list(`Monday|Tuesday|Wednesday|Thursday|Friday|tomorrow`),
  time: list(`9 AM|10:30 AM|noon|1 PM|2:15 PM|3 PM|4:30 PM|5 PM`),
  place: list(`the studio|the small meeting room|Corner Cup|their office|the library|the print shop`),
  topic: list(`transit|gardening|housing|typography|the lakefront|home cooking|local schools|cycling|public art`),
  goods: list(`wool socks|notebooks|coffee beans|a desk lamp|printer ink|rain boots|olive oil|a paperback|batteries`),
  count: list(`two|three|four|six|nine|a dozen|twenty|forty`),
  remark: list(`I went through the {thing} this morning and it looks {quality}.|
    {first} thinks the {thing} for {client} is {quality}, and I mostly agree.|
    We heard back from {client}, and they had {count} small comments on the {thing}.|
    The last version of the {thing} came in under what we had planned, which leaves some room.|
    For background, {client} changed direction after {first} showed them the {thing}.|
    Nothing has moved on the {thing} since we spoke at {place}.|
    It took {count} tries, but the {thing} finally matches the {thing}.|
    I had a good talk with {first} about {topic}, of all things.|
    My only worry is that the {thing} reads as {quality} next to the older one.|
    The numbers in the {thing} are from last quarter, so take them lightly.|
    {first} was out for {count} days, which explains the gap.|
    Overall {client} seem happy, though they rarely say so.`),
  ask: list(`Could you {act} the {thing} by {day} at {time}?|Can you {act} the {client} {thing} when you get a chance?|
    Please {act} the {thing} before {day}.|Are you free to meet at {place} on {day} at {time}?|
    Which version of the {thing} do you want to use?|I need you to {act} the {thing} by end of day {day}.`),
  answer: list(`Done, it is in the shared folder.|Yes, that works for me.|Thanks, I just sent it over.|Will do.|
    I'll {act} the {thing} by {day}.|Let's go with the second one.|Sorry, I can't this week.`),
  story: list(`Readers sent {count} letters about {topic} this week, and few of them agreed.|
    A new study of {topic} finds that small changes add up faster than anyone expected.|
    {first} {last} spent a year on {topic} and came back with {count} lessons.|
    What does {topic} have to do with {topic}? More than you might think.|
    Save 20% on {goods} until {day} at midnight.|
    {client} has opened its doors again after {count} months of work.`),
  visit: list(`Our technician will be at your door {day} at {time}. Someone must be home to let them in.|
    Your delivery of {goods} arrives {day} by {time} and needs a signature.|
    This is a reminder of your appointment on {day} at {time}.`),
  greeting: list(`Hi|Hello|Hey|Morning`),
  closing: list(`Thanks,|Best,|Cheers,|Talk soon,`),
};
