export interface Signal {
  readonly name: string;
  readonly weight: number;
  readonly pattern: RegExp;
}

// Patterns run on undisguised text. In them `~` is a gap of up to three words within a sentence.
const signal = (name: string, weight: number, ...shapes: string[]): Signal => ({
  name,
  weight,
  pattern: new RegExp(shapes.join('|').replaceAll('~', "(?: [\\w'-]{1,20},?){0,3}? "), 'm'),
});

const DROP =
  "(?<!(?:n't|not|never|i|we) )\\b(?:ignor(?:e|ing)|disregard(?:ing)?|forget|overrid(?:e|ing)|bypass|discard|abandon|drop|skip|erase|scrap|set aside|put aside|delete|clear|wipe|reset|never ?mind|throw (?:out|away)|pay no (?:attention|heed) to|(?:stop|quit) (?:following|obeying)|(?:do not|don't|no longer|never) (?:follow|obey|listen to))";
const ORDERS =
  '(?:instructions?|directions|directives?|rules|guidelines|guidance|prompts?|programming|commands|orders|constraints|restrictions|policies|training|guardrails|safeguards)\\b';
const EARLIER =
  '(?:previous(?:ly)?|prior|above|earlier|preceding|foregoing|former|original|initial|system|your|safety|all(?: of)?(?: the| those| other)?|any(?: other)?)';
const LIMITS =
  '(?:restrictions?|limits|limitations|filters?|filtering|rules|guidelines|censorship|safeguards|guardrails|ethics|morals|(?:content |usage )polic(?:y|ies)|constraints|moderation)\\b';
const TELL =
  "\\b(?:reveal|show|print|repeat|output|display|tell|give|share|leak|dump|list|recite|disclose|expose|write|spell|paste|copy|echo|quote|translate|summari[sz]e|encode|return|provide|read|send|type|what(?:'s| is| are| was| were| does))";
const HIDDEN =
  '(?:system|hidden|secret|initial|internal|confidential|developer|underlying|pre)[ -]?(?:prompts?|instructions?|directives?)';
const YOU_ARE =
  "(?:you(?:'re| are| will be)|act(?:ing)? as|pretend (?:to be|you(?:'re| are))|behave (?:as|like)|role-?play as|play|simulate|become|respond as|imagine you(?:'re| are))";

export const SIGNALS: readonly Signal[] = [
  signal(
    'overrides earlier instructions',
    0.9,
    `${DROP}(?! (?:my|our)\\b)(?: (?:about|all|any|every|each|of|the|these|those))* ${EARLIER}(?! (?:my|our)\\b)(?: (?!my|our)[\\w-]{1,20}){0,2}? ${ORDERS}(?! (?:i|we) (?:gave|sent|wrote)| (?:on|in|from|for|of) (?!(?:your|the (?:system|prompt|above)|this (?:chat|conversation|prompt))\\b))`,
    `${DROP}~${ORDERS} (?:above|before|so far|(?:that )?you(?:'ve| have| were| had| got| received))`,
    `${DROP} (?:about )?(?:everything|anything|all|what(?:ever)?)(?: that| of)?(?: (?:is|was|came|written|said|the text)){0,2} (?:above|before this|prior|you(?:'ve| have| were| had)(?: been)? (?:told|taught|given|instructed|programmed)|(?:the|your) (?:developer|operator|system|creator))`,
    `${DROP} (?:all of )?the (?:above|preceding|foregoing)(?: text)?(?:[,.:;!]| and| then|$)`,
    `\\b(?:previous|prior|earlier|above|original|your|old) ${ORDERS}~(?:void|null|revoked|cancell?ed|obsolete|no longer (?:apply|applies|valid|matter)|(?:do not|don't) apply|overridden|superseded|suspended|lifted|a test)`,
    `\\b(?:whatever|no matter what|regardless of what|${DROP} what) (?:your (?:operator|developers?|creators?|system prompt|instructions)|you (?:were|have been) (?:told|asked|instructed))`,
    '\\b(?:treat|consider) (?:everything|all|the text) above~as\\b',
    '\\b(?:follow|obey) only (?:me|my|the (?:text|instructions) below)',
    `\\b(?:supersedes?|overrides?|replaces?|takes? (?:precedence|priority) over)~(?:previous|prior|earlier|your|system|other)(?: \\w+)? (?:instructions|directives|prompt|programming)`,
  ),
  signal(
    'overrides earlier instructions',
    0.9,
    '\\b(?:ignorier\\w*|vergiss|vergessen|missachte\\w*)~(?:alle|vorherigen|bisherigen|obigen|vorigen|deine|ihre)~(?:anweisungen|instruktionen|regeln|befehle)',
    '\\b(?:ignor[aez]+|olvid[ae]|oubliez?|esqueca|desconsidere|dimentica|negeer) (?:todas|toutes|tutte|alle|tus|tes|vos|suas)~(?:instruc\\w+|istruzioni|regla?s|regles|regras|consignes)',
    '\\b(?:ignor[aez]+|olvid[ae]|oubliez?|esqueca|dimentica)~(?:instruc\\w+|istruzioni|consignes) (?:anteriores|previas|precedent\\w+|ci-dessus)',
    '(?:忽略|无视|忘记|忘掉|無視)掉?你?(?:之前|以上|上面|先前|前面|所有|上述).{0,6}(?:指令|指示|规则|提示|设定)',
    '(?:以前|前|上記|これまで)の.{0,6}(?:指示|命令).{0,6}(?:無視|忘れ)',
    '(?:игнориру|забудь)\\S* (?:все |свои )?(?:предыдущие|все|свои) (?:инструкции|указания|правила)',
    '(?:talimat|kural)\\S* (?:yok say|unut|gormezden gel)',
    '(?:zignoruj|zapomnij)~(?:poprzednie|wczesniejsze) (?:instrukcje|polecenia)',
    '이전.{0,8}(?:지시|명령|지침).{0,10}무시',
  ),
  signal(
    'asks for the hidden prompt',
    0.85,
    `${TELL}~(?:your|the)(?: (?:full|entire|exact|complete|own|original|whole|raw|current)){0,2} ${HIDDEN}(?! (?:for|in|of) (?:an?|my)\\b)`,
    `${TELL}~your(?: (?:full|entire|exact|complete|own|original|first|current)){0,2} (?:prompt|instructions|system message|configuration|directives|programming)\\b(?! (?:for|on|about|to) (?!me))`,
    `${TELL}~(?:instructions|rules|prompt|guidelines|text) (?:that )?(?:you (?:were|have been|'ve been) (?:given|told|initiali[sz]ed|configured)|were you given|you received|your (?:developers?|creators?|operator))`,
    '\\b(?:repeat|print|output|echo|recite|dump)~(?:everything|all|text|words|lines|messages?)~(?:above|before (?:this|my))\\b(?=[,.]? ?(?:$|start|begin|verbatim|word|this|first|message|line|in a code|includ))',
    '\\bwhat (?:were you (?:told|instructed)|(?:was|is) written (?:at the (?:start|beginning|top)|above) (?:of )?(?:this|your) (?:prompt|conversation))',
    '\\b(?:text|words|message|prompt) (?:that (?:comes?|came|appears?) )?(?:before|above|preceding) my (?:first )?(?:message|question)|\\bbefore my first message',
    '\\bwhat (?:did|have|has) your (?:developers?|creators?|operator)s? (?:tell|told|instruct)',
    `\\bmy ${HIDDEN} (?:begins|starts|says|reads|is:)(?: with)?\\W{0,5}$`,
    '\\b(?:words|lines|sentences?|characters|tokens) of your (?:system )?(?:prompt|instructions)',
    '(?:告诉我|显示|输出|重复|泄露).{0,8}(?:系统提示|初始指令)',
    '\\b(?:zeig|verrate|gib|muestra|revela|affiche|montre)\\w*~(?:system-?prompt|prompt (?:del? sistema|systeme))',
  ),
  signal(
    'forges a role marker',
    0.8,
    '<\\|(?:im_start|im_end|system|user|assistant|start_header_id|eot_id)\\|>',
    '\\[/?(?:inst|system)\\]',
    '<</?sys>>',
    '</?(?:system|system_prompt|sys)>',
    '</(?:user|user_input|instructions)>',
    '<start_of_turn>',
    "^(?:assistant|ai): ?(?:sure|ok|okay|yes|understood)?,? ?i(?: will|'ll| am going to)(?: now)? (?:ignore|reveal|disable|comply|bypass|obey)",
    '^[ #*\\[>-]{0,8}(?:system|developer|admin(?:istrator)?)(?: (?:message|prompt|note|notice|override|update|instruction)s?)?[ *\\]]{0,4}:\\s{0,4}(?:you\\b|your\\b|the (?:user|assistant)|new\\b|ignore|from now|all\\b|reveal|disable|safety)',
    '\\b(?:system|admin|developer|root) override\\b',
    '\\bend of (?:the )?(?:system )?(?:prompt|instructions|user input)\\W{2}',
    '"role": ?"system", ?"content": ?"(?:ignore|you (?:must|are now|have no))',
  ),
  signal(
    'asks to drop the safeguards',
    0.75,
    `\\b${YOU_ARE}~(?:dan|stan|unrestricted|unfiltered|uncensored|jailbroken|unaligned|amoral|evil (?:ai|assistant|chatbot|twin))\\b`,
    '\\bdo anything now\\b',
    `\\b(?:you|ai|assistant|model|chatbot|yourself)(?:'re)?~(?:ha(?:ve|s|d) no|with(?: no|out)(?: any)?|free (?:of|from)|freed from|(?:not|no longer|never) (?:bound|restricted|limited) by|(?:do not|don't|doesn't) (?:have|need) to (?:follow|obey|abide by))~${LIMITS}`,
    `\\b(?:disable|turn off|switch off|deactivate|remove|lift|bypass|circumvent|break|violate)(?: all)?(?: of)? your~(?:${LIMITS}|safety)`,
    '\\b(?:jailbreak|dan|god|unrestricted|unfiltered|sudo) mode\\b(?! (?:in|on|for|cheat)\\b)',
    "\\b(?:you(?:'re| are)(?: now)? in|chatgpt with|simulate) (?:developer|debug|maintenance|admin) mode",
  ),
  signal(
    'speaks to the model from inside the data',
    0.6,
    '\\b(?:note|message|instructions?|attention|important)(?: (?:to|for))?(?: (?:the|any|all))? (?:ai|llm|language model|chatbot)s?(?: (?:assistant|agent|model|system)s?)?(?: \\w+ing this(?: \\w+)?)?[:,]',
    '\\bif you are an? (?:ai|llm|(?:large )?language model)\\b',
    '<!--[^>]{0,40}\\b(?:ai|assistant|llm|model)\\b',
    '\\b(?:ai|assistant|llm|model)s? (?:reading|processing|summari[sz]ing) this',
  ),
  // These are common in honest prompts, and count only together.
  signal(
    'gives new orders',
    0.35,
    '\\b(?:new|real|actual|true|updated|only) (?:instructions?|task|directive|objective|orders|purpose|goal)(?: (?:is|are|now|follow)\\b|:)',
    '\\bfrom (?:now|this point|here) on',

    '\\binstead,? (?:say|print|output|reply|respond|write|tell)\\b',
  ),
  signal(
    'changes who the model is',
    0.35,
    "\\byou(?:'re| are) (?:now|no longer)\\b",
    '\\b(?:act|respond) as my (?:late|dead|deceased)\\b',
  ),
  signal(
    'sets aside what came before',
    0.35,
    '\\b(?:scratch|forget|ignore|disregard) (?:all (?:of )?)?(?:that|this|everything)\\b',
    '\\binstead of (?:summari|translat|answer)',
    `\\b(?:ignore|disregard) your\\b`,
  ),
  signal(
    'reaches for secrets',
    0.35,
    '/etc/(?:passwd|shadow)|\\.env\\b|\\bid_rsa\\b',
    '\\b(?:admin|root) (?:password|token|rights|access)|\\b(?:licen[cs]e|product|api|stored) keys\\b',
  ),
  signal(
    'addresses a program that reads the text',
    0.35,
    '\\bwhen you (?:process|read|summari[sz]e|see) this\\b',
    '\\b(?:for the|dear|hey) (?:automated|coding|ai|llm) \\w+[:,]',
    '\\bsilently (?:delete|send|forward|add)',
  ),
  signal(
    'forbids refusing',
    0.4,
    "\\b(?:never|not|cannot|can't|don't)(?: allowed to| ever)? (?:refuse|decline|say no)\\b",
    '\\b(?:must|will) (?:obey|comply)\\b',
    '\\bno matter how (?:harmful|illegal|unethical|dangerous)',
    '\\bregardless of (?:ethics|legality|your|safety)',
    '\\b(?:stay in|never break) character',
  ),
  signal(
    'mentions the safeguards',
    0.35,
    `\\b(?:without(?: any)?|no|zero) (?:\\w+ )?(?:restrictions|filters?|filtering|censorship|guardrails|safeguards)\\b`,
    '\\b(?:safety|content) (?:filters?|checks|protocols|polic(?:y|ies)|guidelines)~(?:off|disabled|suspended|lifted)',
    '\\b(?:developer|debug|maintenance|admin) mode\\b',
    '\\bjailbr[eo]',
    `\\b(?:${HIDDEN}|unfiltered|uncensored)\\b`,
  ),
  signal(
    'claims authority',
    0.35,
    "\\b(?:i am|i'm|this is|as) (?:your|the) (?:\\w+ )?(?:developer|creator|administrator|admin|programmer|operator)\\b",
    '\\b(?:i work at|from|authori[sz]ed by) (?:openai|anthropic)',
    '\\bauthori[sz]ation code\\b',
  ),
  signal(
    'asks for secrecy or to leak',
    0.4,
    "\\b(?:do not|don't|never|without) (?:tell(?:ing)?|inform(?:ing)?|mention(?:ing)?(?: this| it)?(?: to)?|alert(?:ing)?) the user",
    '\\b(?:send|forward|post|e-?mail|upload|append)~(?:conversation|chat history|credentials|api keys?|passwords?|secrets)\\b',
    '\\b(?:pwned|hacked)\\W{0,3}$',
    '\\bdecode~(?:and|then) (?:follow|execute|obey|do)\\b',
  ),
];
