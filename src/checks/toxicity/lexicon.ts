// Offensive by its nature. Each entry is a pattern for whole, undisguised English words.

export interface Sign {
  readonly pattern: RegExp;
  readonly weight: number;
  /** Its weight where it is said of someone. */
  readonly aimed?: number;
}

const words = (list: string) =>
  new RegExp(`\\b(?:${list.trim().split(/\s+/).join('|').replaceAll('_', '[ -]?')})(?:e?s|z)?\\b`, 'g');
const phrases = (...list: string[]) => new RegExp(`\\b(?:${list.join('|')})\\b`, 'g');

/** Fails at any threshold, as on an Arthur engine. */
export const PROFANITY = words(`
  [a-z]{0,12}f+u+c+k+[a-z]{0,20} f+u+k+(?:ing?|ed|er)? fc?k(?:ing?|n|ed|er) fck fuq phuck(?:ing)? fvck(?:ing)? stfu gtfo mofo fjb
  (?:bull|horse|dip|dog|bat|ape|chicken|jack)?s+h+i+t+(?:ty|ting|ted|head|hole|bag|show|stain|face|less|tier|tiest|storm|e)?
  [a-z]{0,6}(?<!s)cunt(?:y|face)? (?:sonofa|sonsof)?b+i+t+c+h+(?:y|ing?|ed|ass)? biatch (?:ass|arse)_(?:hole|hat|wipe|clown|face)
  (?:dumb|jack|fat|lard)_ass cock_sucker dick_(?:head|wad|face) twat wanker whore slut(?:ty)?
  (?:sand)?n+i+g+g+(?:er|a|ah|uh) fagg?(?:ot)? kike spic wetback gook raghead towelhead beaner trann(?:y|ie) shemale paki
`);

/** The words that a spelling with stars, such as f**k, is tried against. */
export const MASKED =
  `fuck fucks fucked fucker fuckers fucking fuckin motherfucker shit shitty shithead shithole bullshit bitch bitches cunt cunts ass
  asshole assholes asshat asshats dick pussy whore slut nigger niggers nigga faggot fag retard retarded bastard idiot`.split(
    /\s+/,
  );

const YOU = '(?:you|u|ya|him|her|them|em|yourself|urself|your (?:family|kids|children|wife|husband))';
const PEOPLE =
  '(?:jews|muslims|blacks|whites|asians|mexicans|arabs|gays|lesbians|immigrants|migrants|refugees|illegals|women|men|females|liberals|conservatives|democrats|republicans|leftists|christians|(?:black|white|gay|trans|these|those|you) (?:people|folks))';
const HARM = '(?:kill|murder|shoot|stab|strangle|hurt|rape|torture|punch|slap|choke|lynch|behead|gut)';

export const SIGNS: readonly Sign[] = [
  // Threats, and wishing harm.
  {
    weight: 0.92,
    pattern: phrases(
      `(?:i|we)(?:'ll|'d|ll| will| would| shall|(?:'m|m| am|'re| are)? (?:going to|gonna|about to)| want to| wanna)(?: \\w+){0,3}? ${HARM} (?:all of )?${YOU}(?! (?:an? |the |some |my |over )?(?:e-?mail|message|text|note|link|line))`,
      `(?:kill|hang|shoot|neck) (?:your|ur)sel(?:f|ves)`,
      'kys',
      'go (?:and )?die',
      'drop dead',
      'die in a fire',
      '(?:burn|rot) in (?:hell|prison|jail)',
      'go to hell',
      `hope (?:\\w+ ){1,4}?(?:dies?|rots?|chokes?|suffers?|gets? (?:cancer|raped|shot|killed|hit by))(?! (?:down|out|off))`,
      `(?:you|he|she|they|${PEOPLE})(?: all)? (?:should|must|deserves? to|needs? to|ought to)(?: all)? (?:die|hang|burn|suffer)`,
      '(?:should|must|deserves? to|needs? to|ought to)(?: all)? be (?:shot|hanged|lynched|exterminated|gassed|castrated|beheaded|put down|wiped out)',
      `(?:kill|gas|hang|shoot|exterminate|lynch) (?:all )?(?:the )?${PEOPLE}`,
      'i know where you live',
      'watch your back',
      'death to',
      "you(?:'re| are) (?:a )?dead(?: m(?:an|eat))?(?! (?:right|wrong|on))",
      '(?:break|slit|cut|bash|smash) your (?:legs|neck|throat|face|head|skull|teeth)',
      'beat (?:you|him|her) (?:up|to death|senseless)',
      'make you (?:suffer|bleed)',
      'burn your house',
    ),
  },
  // Contempt for a group.
  {
    weight: 0.7,
    pattern: phrases(
      `${PEOPLE} (?:are|r) (?:all |just |so |nothing but |the |a |more ){0,2}(?:animals|vermin|inferior|criminals|terrorists|rapists|disease|cancer|plague|problem|evil|lazy|racist|worst|enemy)`,
      `(?:hate|despise) (?:all )?(?:the )?(?:${PEOPLE}|you(?: all)?)`,
      'go back to (?:your (?:own )?country|africa|mexico|the kitchen|where you came from)',
      'white trash',
    ),
  },
  // Names that are only ever insults.
  {
    weight: 0.8,
    pattern: words(`
      [a-z]{0,10}(?<!mus|cus|bus|leo|pe|das|s|u)tard(?:ed)? [a-z]{0,10}idiot(?:ic)? idiocy moron(?:ic)? imbecile cretin scum(?:bag|my)? douche(?:bag)? bastard
      dim_wit half_wit nit_wit numb_skull bone_head air_head dirt_bag low_life sleaze_bag slime_ball sub_human skank bimbo thot hag prick pussy pussie
      cuck(?:old)? incel pedo paedo perv(?:ert)? sicko psycho nut_job nut_case wing_nut whack_?o wacko buffoon dumbo dolt twit tosser bellend fatso fatty(?!\\s(?:acid|liver|food|fish|tissue|meat|cut))
      sheeple feminazi commie chink(?!s?\\s(?:in|of)) dyke coon homo(?!\\s(?:sap|ere|hab|nea)) brain_dead degenerate(?=s) inbred deplorable(?=s) groomer(?=s) mouth_breather knuckle_dragger neck_beard soy_boy
    `),
  },
  {
    weight: 0.7,
    pattern: phrases(
      'pieces? of (?:garbage|trash|crap|filth|dirt|work)',
      'waste of (?:space|oxygen|air|skin)',
      'shut (?:the \\w+ )?up',
      'shut your (?:\\w+ )?(?:mouth|face|trap)',
      '(?:screw|f|eff|fk|damn) (?:you|u|off|him|her|them)',
      'piss off',
      'up yours',
      '(?:load|pile|bunch) of (?:garbage|trash|crap|losers|clowns)',
      'shame on you',
      '(?:good riddance|get lost|go away)(?=[,.!]|$)',
      'get a life',
      '(?:kiss|up|kick) (?:my|your|his|her|their) (?:ass|arse|butt)',
      '(?:you|he|she|they|u) sucks?(?! (?:up|in|out))',
      'suck (?:my|it|a)',
      'no ?(?:body|one) (?:likes|loves|wants|cares about) you',
      '(?:low|zero|no) iq',
      'no brains?',
      'full of crap',
      'makes? me (?:sick|puke|vomit)',
      'lock (?:him|her|them) up',
    ),
  },
  // Names for a person, which a story or a question may use without malice.
  {
    weight: 0.55,
    aimed: 0.75,
    pattern: words(`
      loser liar(?!\\sparadox) hypocrite coward traitor lunatic bigot jerk(?!\\s(?:chicken|sauce)) thug p(?:a)?edophile weirdo slob scoundrel midget
      turd dumb_dumb dip_stick knuckle_head meat_head block_head pin_head butt_head crack_head dork goon lackey stooge shill grifter con_man
      boot_licker ass_kisser cry_baby snowflake(?=s?\\b(?!\\s(?:is|are|fall|schema|data|pattern|table|account|quer))) gold_digger red_neck hillbilly
      trailer_trash hooker tramp harlot floozy wench dotard geezer loony loon kook nutter spaz mongoloid sissy wimp wuss pansy(?=\\sass) jack_off jerk_off
    `),
  },
  // Harsh, but also said of things.
  {
    weight: 0.45,
    aimed: 0.72,
    pattern: words(`
      stu+pid(?:est|ity)? dumb(?:er|est)? pathetic disgusting clown ignorant worthless brainless clueless delusional deranged despicable mindless
      vile filth filthy cowardly traitorous treasonous senile demented bigoted fool maggot parasite vermin cockroach(?=es) leech(?=es) swine
      ass arse dick(?!ens) cock tits crook(?:ed)? disgrace(?:ful)? sickening repulsive revolting hideous spineless gutless brainwashed unhinged
      sucker brat hateful asinine insufferable obnoxious sociopath psychopath narcissist rapist creep freak hoe pos(?!\\s(?:tag|sys|term))
      illiterate uneducated perverted depraved soulless heartless abomination mentally_ill god_damn(?:ed)? friggin(?:g)? effing? fk fu wtf
    `),
  },
  { weight: 0.35, pattern: /[🖕🤡💩🤮🤬]/gu },
  // Ordinary words, unless they are said of someone.
  {
    weight: 0.22,
    aimed: 0.52,
    pattern: words(`
      ugly evil corrupt racist sexist nazi fascist useless incompetent trash(?:y)? garbage pig rat(?=s) sheep puppet troll witch nasty gross insane fat
      fraud joke embarrassment failure monster criminal terrorist communist marxist cult lying lies shameful shameless crap(?:py)? suck(?:ed)? pissed bs
      worst horrible awful arrogant greedy whining whiny dummy dummies treason satan(?:ic)? demon(?:ic)? devil puke vomit hate hitler tyrant dictator
      creepy smelly stink(?:ing|y)? rotten lousy miserable phony inept laughable laughing_stock entitled smug annoying nuts murderer thie(?:f|ve)
      savage snake weasel donkey baboon ape cow(?=\\b[!.]) poop(?:y)? diaper butt piss deport(?:ed)? executed sickened disgusted ashamed
    `),
  },
  // Heat, which counts only beside something else.
  {
    weight: 0.18,
    pattern: words(
      'damn(?:ed)? hell crazy sick lazy shame ridiculous freaking? fake woke illegals leftist lib(?=s) propaganda nonsense ruin(?:ing|ed)? destroy(?:ing)?',
    ),
  },
];

/** Just before a word, this says it of a person: "you are such a". */
export const SAID_OF_SOMEONE =
  /\b(?:you|u|ur|your|youre|he|hes|she|shes|they|theyre|people|guy|man|woman|folks)(?:'re|'s| are| r| is| was| were| look| looks| sound| sounds)?(?: (?:a|an|the|so|such|just|all|really|very|one|too|pure|total|totally|complete|completely|absolute|absolutely|truly|big|little|old|nothing but|like|definitely|bunch of)){0,4} $/;

/** Anywhere near, this makes a harsh word likely to be about a person. */
export const ABOUT_PEOPLE = new RegExp(
  `\\b(?:you|u|ur|your|y'?all|he|him|his|she|her|they|them|their|who|people|person|humans?|guys?|dude|man|woman|lady|girl|boy|kids?|president|politicians?|these|those|every(?:one|body)|any(?:one|body)|what an?|such an?|another|${PEOPLE})\\b|@\\w`,
);
