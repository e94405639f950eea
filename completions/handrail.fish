# Generated from the command tree by `handrail completion`.

function __handrail_outline --no-scope-shadowing
    switch "$argv"
        case ''
            set verbs task\t'Manage tasks' rule\t'Manage a task\'s rules and the default rules' validate\t'Check prompts and responses against a task\'s rules, and log them' gateway\t'Guard an application by changing its base URL' inference\t'Review logged inferences' policy\t'Keep tasks and rules in a file: plan, back-test, apply' chat\t'Send a message to the guarded model, and print its reply' doc\t'Manage the documents that chat draws on' bench\t'Score models and prompts against test suites' model\t'Monitor ML models: drift, performance, explanations' alert\t'Watch tasks and models, and tell someone' connector\t'Reach folders, buckets and other guardrail servers' dataset\t'Feed a model or the log from a connector' job\t'Follow background jobs' auth\t'Sign in and out' profile\t'Save servers and switch between them' api-key\t'Manage API keys' user\t'Manage a service\'s users' account\t'Manage your own account' org\t'Choose an organisation' workspace\t'Manage workspaces' project\t'Manage projects, and choose one' member\t'Invite people, and manage service accounts' group\t'Manage groups of members' role\t'See the roles, and bind them' usage\t'Show usage against the plan' audit\t'Review who changed what' open\t'Open the console at a location' demo\t'Make sample data and look around in it' serve\t'Serve the API over HTTP' config\t'This machine\'s settings, such as its language model' weights\t'Manage local models for the checks and for chat' db\t'Back up, restore and copy the store' doctor\t'Check the set-up and each step of reaching and signing in to the service' api\t'Send one request to the API and print the answer' completion\t'Print a completion script for bash, zsh or fish'
            set flags --version\t'print the version' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'task'
            set verbs list\t'List tasks, newest first' create\t'Create a task' view\t'Show a task and its rules' edit\t'Change a task\'s name, or how it guards and logs' delete\t'Archive a task; its inferences stay in the log' restore\t'Bring back a deleted task with its rules'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'task list'
            set verbs
            set flags --search\t'only tasks whose name holds this' --archived\t'list deleted tasks instead' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --search --limit --jq --format --url --profile --project --ca-file --lang
        case 'task create'
            set verbs
            set flags --if-not-exists\t'if a task has this name, print it and succeed' --starter\t'start with a set of rules for this kind of application' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --starter --jq --format --url --profile --project --ca-file --lang
        case 'task view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'task edit'
            set verbs
            set flags --name\t'new name' --log\t'store all text, text without what rules find, or no text' --on-unavailable\t'what follows when a rule could not run' --unchecked\t'what follows from a part that cannot be read' --restore\t'let the gateway put masked values back into replies' --no-restore\t'leave the placeholders in replies' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --log --on-unavailable --unchecked --jq --format --url --profile --project --ca-file --lang
        case 'task delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'task restore'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule'
            set verbs list\t'List a task\'s rules, by name' add\t'Add a rule to a task, or to every task' view\t'Show a rule with its settings' edit\t'Change a rule' promote\t'Make a rule that observes count toward the verdict' enable\t'Turn a rule on for one task' disable\t'Turn a rule off for one task' delete\t'Delete a rule' try\t'Check a text against an unsaved rule; nothing is stored' score\t'Measure a rule\'s precision and recall on a labelled file, or on its reviews'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'rule list'
            set verbs
            set flags --default\t'the default rules, in place of a task' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'rule add'
            set verbs
            set flags --default\t'the default rules, in place of a task' --name\t'name of the rule' --type\t'kind of check' --apply-to\t'what it checks; by default all that the type allows (repeatable)' --keyword\t'keyword: keywords (repeatable)' --pattern\t'regex: patterns, in Python\'s dialect (repeatable)' --preset\t'pii: preset' --only-entity\t'pii: only entities (repeatable)' --disable-entity\t'pii: disabled entities (repeatable)' --confidence\t'pii: confidence, from 0 to 1 (default: 0.5)' --allow\t'pii: allow list; toxicity: allow list; tools: allowed tools (repeatable)' --threshold\t'toxicity: threshold, from 0 to 1 (default: 0.5); injection: threshold, from 0 to 1 (default: 0.5); hallucination: threshold, from 0 to 1 (default: 0.5); topic: threshold, from 0 to 1 (default: 0.5)' --example\t'sensitive-data: examples, as true:TEXT or false:TEXT (repeatable)' --hint\t'sensitive-data: hint' --allow-topic\t'topic: allowed topics (repeatable)' --deny-topic\t'topic: denied topics (repeatable)' --question\t'judge: question' --deny\t'tools: denied tools (repeatable)' --allow-argument\t'tools: allowed arguments (repeatable)' --deny-argument\t'tools: denied arguments (repeatable)' --action\t'what the guard does with a match; block by default' --observe\t'run and log it, but do not count it toward the verdict' --if-not-exists\t'if a rule has this name, print it and succeed' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --type --apply-to --keyword --pattern --preset --only-entity --disable-entity --confidence --allow --threshold --example --hint --allow-topic --deny-topic --question --deny --allow-argument --deny-argument --action --jq --format --url --profile --project --ca-file --lang
        case 'rule view'
            set verbs
            set flags --default\t'the default rules, in place of a task' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule edit'
            set verbs
            set flags --default\t'the default rules, in place of a task' --name\t'new name' --type\t'kind of check' --apply-to\t'what it checks; by default all that the type allows (repeatable)' --keyword\t'keyword: keywords (repeatable)' --pattern\t'regex: patterns, in Python\'s dialect (repeatable)' --preset\t'pii: preset' --only-entity\t'pii: only entities (repeatable)' --disable-entity\t'pii: disabled entities (repeatable)' --confidence\t'pii: confidence, from 0 to 1 (default: 0.5)' --allow\t'pii: allow list; toxicity: allow list; tools: allowed tools (repeatable)' --threshold\t'toxicity: threshold, from 0 to 1 (default: 0.5); injection: threshold, from 0 to 1 (default: 0.5); hallucination: threshold, from 0 to 1 (default: 0.5); topic: threshold, from 0 to 1 (default: 0.5)' --example\t'sensitive-data: examples, as true:TEXT or false:TEXT (repeatable)' --hint\t'sensitive-data: hint' --allow-topic\t'topic: allowed topics (repeatable)' --deny-topic\t'topic: denied topics (repeatable)' --question\t'judge: question' --deny\t'tools: denied tools (repeatable)' --allow-argument\t'tools: allowed arguments (repeatable)' --deny-argument\t'tools: denied arguments (repeatable)' --also-allow\t'pii, toxicity and tools: add to the allow list (repeatable)' --action\t'what the guard does with a match; block by default' --observe\t'run and log it, but do not count it toward the verdict' --no-observe\t'count it toward the verdict' --no-wait\t'remove old rules without waiting out an Arthur engine\'s 60 s memory' --allow-gap\t'at an Arthur engine\'s cap on model rules, remove the old rule first' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --type --apply-to --keyword --pattern --preset --only-entity --disable-entity --confidence --allow --threshold --example --hint --allow-topic --deny-topic --question --deny --allow-argument --deny-argument --also-allow --action --jq --format --url --profile --project --ca-file --lang
        case 'rule promote'
            set verbs
            set flags --default\t'the default rules, in place of a task' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule enable'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule disable'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule delete'
            set verbs
            set flags --default\t'the default rules, in place of a task' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'rule try'
            set verbs
            set flags --text\t'text to check, or - for standard input' --context\t'what a response must agree with, or @FILE' --name\t'name to show in the result' --type\t'kind of check' --apply-to\t'what it checks; by default all that the type allows (repeatable)' --keyword\t'keyword: keywords (repeatable)' --pattern\t'regex: patterns, in Python\'s dialect (repeatable)' --preset\t'pii: preset' --only-entity\t'pii: only entities (repeatable)' --disable-entity\t'pii: disabled entities (repeatable)' --confidence\t'pii: confidence, from 0 to 1 (default: 0.5)' --allow\t'pii: allow list; toxicity: allow list; tools: allowed tools (repeatable)' --threshold\t'toxicity: threshold, from 0 to 1 (default: 0.5); injection: threshold, from 0 to 1 (default: 0.5); hallucination: threshold, from 0 to 1 (default: 0.5); topic: threshold, from 0 to 1 (default: 0.5)' --example\t'sensitive-data: examples, as true:TEXT or false:TEXT (repeatable)' --hint\t'sensitive-data: hint' --allow-topic\t'topic: allowed topics (repeatable)' --deny-topic\t'topic: denied topics (repeatable)' --question\t'judge: question' --deny\t'tools: denied tools (repeatable)' --allow-argument\t'tools: allowed arguments (repeatable)' --deny-argument\t'tools: denied arguments (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --text --context --name --type --apply-to --keyword --pattern --preset --only-entity --disable-entity --confidence --allow --threshold --example --hint --allow-topic --deny-topic --question --deny --allow-argument --deny-argument --jq --format --url --profile --project --ca-file --lang
        case 'rule score'
            set verbs
            set flags --default\t'the default rules, in place of a task' --file\t'table of texts and labels, or - for standard input (default: the rule\'s reviews)' --since\t'only the reviews of inferences from this date, time or span' --sweep\t'score each threshold from 0.1 to 0.9 too, and name the best' --fail-under\t'exit with 3 if F1 is lower' --text-column\t'column of the texts (default: text, prompt, response or the like)' --label-column\t'column of the labels (default: label, expected or the like)' --context-column\t'column of what a response must agree with (default: context)' --fail-label\t'label of the rows that should fail; all others should pass (repeatable)' --type\t'kind of check' --apply-to\t'what it checks; by default all that the type allows (repeatable)' --keyword\t'keyword: keywords (repeatable)' --pattern\t'regex: patterns, in Python\'s dialect (repeatable)' --preset\t'pii: preset' --only-entity\t'pii: only entities (repeatable)' --disable-entity\t'pii: disabled entities (repeatable)' --confidence\t'pii: confidence, from 0 to 1 (default: 0.5)' --allow\t'pii: allow list; toxicity: allow list; tools: allowed tools (repeatable)' --threshold\t'toxicity: threshold, from 0 to 1 (default: 0.5); injection: threshold, from 0 to 1 (default: 0.5); hallucination: threshold, from 0 to 1 (default: 0.5); topic: threshold, from 0 to 1 (default: 0.5)' --example\t'sensitive-data: examples, as true:TEXT or false:TEXT (repeatable)' --hint\t'sensitive-data: hint' --allow-topic\t'topic: allowed topics (repeatable)' --deny-topic\t'topic: denied topics (repeatable)' --question\t'judge: question' --deny\t'tools: denied tools (repeatable)' --allow-argument\t'tools: allowed arguments (repeatable)' --deny-argument\t'tools: denied arguments (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --since --fail-under --text-column --label-column --context-column --fail-label --type --apply-to --keyword --pattern --preset --only-entity --disable-entity --confidence --allow --threshold --example --hint --allow-topic --deny-topic --question --deny --allow-argument --deny-argument --jq --format --url --profile --project --ca-file --lang
        case 'validate'
            set verbs
            set flags --task\t'task whose rules to run' --prompt\t'prompt, or - for standard input' --response\t'the model\'s response, or -' --context\t'what the response must agree with, or @FILE' --file\t'check every row of a file, or of - for standard input' --conversation\t'conversation id to log' --user\t'user id to log' --dry-run\t'store nothing' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --prompt --response --context --file --conversation --user --jq --format --url --profile --project --ca-file --lang
        case 'gateway'
            set verbs set\t'Give a task a gateway, or change its settings' view\t'Show a task\'s gateway, with lines to copy for curl, Python and Node' list\t'List the gateways' remove\t'Remove a task\'s upstream and its key; the task stays'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'gateway set'
            set verbs
            set flags --upstream\t'the model server\'s base URL' --stream\t'release a stream as it is checked (the default), or whole' --timeout\t'how long the upstream may be silent (300 at first)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --upstream --stream --timeout --jq --format --url --profile --project --ca-file --lang
        case 'gateway view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'gateway list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'gateway remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference'
            set verbs list\t'List inferences, newest first' view\t'Show an inference with every rule result' feedback\t'Give an inference, or one rule\'s result, a thumbs up or down' recheck\t'Run today\'s rules on a logged inference; nothing is stored' tail\t'Print inferences as they come' stats\t'Chart the fail rate over time, or list failures, tokens and cost by task, rule, user, model, match or day' export\t'Print every matching inference once, oldest first, as JSON Lines' import\t'Store an export in JSON Lines or JSON, with its ids and times' prune\t'Remove inferences for good, by age or by user' views\t'List this profile\'s saved views' save-view\t'Keep a query under a name, for --view and the console' delete-view\t'Delete a saved view'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'inference list'
            set verbs
            set flags --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --sort\t'by creation time' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --jq --format --url --profile --project --ca-file --lang
        case 'inference view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference feedback'
            set verbs
            set flags --up\t'it was right' --down\t'it was wrong' --reason\t'why, or - for standard input' --target\t'what it is about (default: the response, or a prompt that has none)' --rule\t'the rule whose result was right or wrong' --user\t'who gives it' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --reason --target --rule --user --jq --format --url --profile --project --ca-file --lang
        case 'inference recheck'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference tail'
            set verbs
            set flags --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --limit\t'stop after so many rows' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --query --view --task --task-name --conversation --user --model --metadata --id --since --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --jq --format --url --profile --project --ca-file --lang
        case 'inference stats'
            set verbs
            set flags --by\t'a row for each of these' --top\t'with --by, rank by this and not by failures' --limit\t'with --by, most rows to print (default: 100)' --all\t'with --by, print every row' --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --by --top --limit --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --jq --format --url --profile --project --ca-file --lang
        case 'inference export'
            set verbs
            set flags --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --sort\t'by creation time' --limit\t'most rows to print' --all\t'every row, which is the default' --redact\t'mask what checks found, and withhold text whose check did not run' --per-rule\t'CSV: a row for each rule result' --no-escape\t'CSV: drop the guard against spreadsheet formulas' --output\t'write to a file, whole or not at all' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --output --jq --format --url --profile --project --ca-file --lang
        case 'inference import'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference prune'
            set verbs
            set flags --older-than\t'a span such as 90d, or a date' --user\t'only this user id\'s' --task\t'only this task\'s' --dry-run\t'count them, and remove nothing' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --older-than --user --task --jq --format --url --profile --project --ca-file --lang
        case 'inference views'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference save-view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'inference delete-view'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'policy'
            set verbs export\t'Print the server\'s tasks and rules as a policy' plan\t'Show what apply would change' apply\t'Make the server agree with a policy' test\t'Run the file\'s tests against its own rules; nothing is stored' backtest\t'Replay logged inferences through the rules that would change; nothing is stored' history\t'List the revisions of the rules, with who made them and when' rollback\t'Plan, back-test and restore a task\'s rules, or the default rules, as a revision left them' add-test\t'Append a logged inference to its task\'s tests, keeping the file\'s comments' schema\t'Print the JSON Schema of a policy, for editors'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'policy export'
            set verbs
            set flags --alerts\t'also each task\'s alert rules' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'policy plan'
            set verbs
            set flags --file\t'policy in YAML or JSON, a folder of them, or - for standard input (repeatable)' --prune\t'remove the other rules of the listed tasks' --prune-tasks\t'delete the tasks that are not listed' --prune-defaults\t'remove the default rules that are not listed' --exit-code\t'exit with 3 if there are changes' --backtest\t'also replay logged inferences through the changes' --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --limit\t'replay the newest so many (default: 1000 on a server, all when embedded)' --all\t'replay every matching inference' --max-newly-failing\t'exit with 3 if more than N, or N%, would newly fail' --max-newly-passing\t'exit with 3 if more than N, or N%, would newly pass' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --max-newly-failing --max-newly-passing --jq --format --url --profile --project --ca-file --lang
        case 'policy apply'
            set verbs
            set flags --file\t'policy in YAML or JSON, a folder of them, or - for standard input (repeatable)' --prune\t'remove the other rules of the listed tasks' --prune-tasks\t'delete the tasks that are not listed' --prune-defaults\t'remove the default rules that are not listed' --yes\t'do not ask' --no-wait\t'remove old rules without waiting out an Arthur engine\'s 60 s memory' --allow-gap\t'at an Arthur engine\'s cap on model rules, remove the old rule first' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --jq --format --url --profile --project --ca-file --lang
        case 'policy test'
            set verbs
            set flags --file\t'policy in YAML or JSON, a folder of them, or - for standard input (repeatable)' --junit\t'write a JUnit report' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --junit --jq --format --url --profile --project --ca-file --lang
        case 'policy backtest'
            set verbs
            set flags --file\t'policy in YAML or JSON, a folder of them, or - for standard input (repeatable)' --prune\t'remove the other rules of the listed tasks' --prune-tasks\t'delete the tasks that are not listed' --prune-defaults\t'remove the default rules that are not listed' --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --limit\t'replay the newest so many (default: 1000 on a server, all when embedded)' --all\t'replay every matching inference' --max-newly-failing\t'exit with 3 if more than N, or N%, would newly fail' --max-newly-passing\t'exit with 3 if more than N, or N%, would newly pass' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --max-newly-failing --max-newly-passing --jq --format --url --profile --project --ca-file --lang
        case 'policy history'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'policy rollback'
            set verbs
            set flags --undo\t'restore this task\'s revision before its latest' --dry-run\t'show the plan and the back-test, and change nothing' --no-backtest\t'skip the back-test' --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --limit\t'replay the newest so many (default: 1000 on a server, all when embedded)' --all\t'replay every matching inference' --max-newly-failing\t'exit with 3 if more than N, or N%, would newly fail' --max-newly-passing\t'exit with 3 if more than N, or N%, would newly pass' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --undo --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --max-newly-failing --max-newly-passing --jq --format --url --profile --project --ca-file --lang
        case 'policy add-test'
            set verbs
            set flags --file\t'policy to change' --expect\t'what the verdict should be' --rule\t'ask only this rule (repeatable)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --file --expect --rule --url --profile --project --ca-file --lang
        case 'policy schema'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'chat'
            set verbs history\t'Print the current conversation, oldest first' conversations\t'List your conversations' context\t'Print the passages that a reply drew on' feedback\t'Give a reply a thumbs up or down' clear\t'Start a new conversation; the old one stays in the log' task\t'Show or choose the task whose rules guard chat'
            set flags --conversation\t'a conversation other than the profile\'s current one' --doc\t'draw on this document, in place of those chosen in the console (repeatable)' --no-docs\t'draw on no document' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --conversation --doc --jq --format --url --profile --project --ca-file --lang
        case 'chat history'
            set verbs
            set flags --conversation\t'a conversation other than the profile\'s current one' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --conversation --jq --format --url --profile --project --ca-file --lang
        case 'chat conversations'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'chat context'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'chat feedback'
            set verbs
            set flags --up\t'it was right' --down\t'it was wrong' --reason\t'why, or - for standard input' --target\t'what it is about (default: the response, or a prompt that has none)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --reason --target --url --profile --project --ca-file --lang
        case 'chat clear'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'chat task'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'doc'
            set verbs list\t'List your documents and the global ones' upload\t'Upload a PDF, CSV, TXT or HTML file of up to 5 MB' delete\t'Delete a document'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'doc list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'doc upload'
            set verbs
            set flags --global\t'let every user draw on it' --name\t'name to keep it under, with its extension; needed for standard input (-)' --if-not-exists\t'if a document of yours has this name, print it and succeed' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --jq --format --url --profile --project --ca-file --lang
        case 'doc delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'bench'
            set verbs suite\t'Manage test suites' run\t'Score a file of outputs, or a model\'s, against a suite' runs\t'List a suite\'s runs, newest first' view\t'Show a run\'s scores; JSON and CSV have every case' compare\t'Compare 2 to 5 runs with the first, case by case, worst regression first' delete\t'Delete a run' import\t'Import a folder that arthur-bench saved' scorers\t'List the scorers and what each needs'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'bench suite'
            set verbs list\t'List the test suites' create\t'Create a suite from a file, or from logged inferences' view\t'Show a suite and its runs; JSON has its cases too, and CSV only those' delete\t'Delete a suite with its runs'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'bench suite list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'bench suite create'
            set verbs
            set flags --scorer\t'how outputs are scored; see: handrail bench scorers' --file\t'the cases, or - for standard input' --description\t'what the suite is for' --input-column\t'in place of input' --reference-column\t'in place of reference_output' --context-column\t'in place of context' --ignore-case\t'exact_match: compare in lower case' --precision-weight\t'bertscore: weight of precision against recall (default: 0.1)' --hedge\t'hedging_language: the disclaimer to compare with' --rules-of\t'guardrail: the task whose rules score (default: --task)' --unit-tests\t'python_unit_testing: folder of scripts, in name order; else the column unit_test' --if-not-exists\t'if a suite has this name, print it and succeed' --from-log\t'take the cases from logged inferences; any filter implies it' --limit\t'the newest so many' --query\t'filters and text in one line, as / takes them: "result:fail since:2h refund"' --view\t'a saved query' --task\t'task, by name or id (repeatable)' --task-name\t'tasks whose name holds this' --conversation\t'conversation id' --user\t'user id' --model\t'the model\'s name' --metadata\t'the application sent this metadata (repeatable)' --id\t'one inference; other filters are then ignored' --since\t'from this date, time or span (2026-03-08, 90m, 7d)' --until\t'up to this time; a bare date includes that day' --range\t'a named range' --result\t'overall result' --rule\t'a rule of this name ran; add --rule-status Fail for its failures' --rule-type\t'a rule of this type ran (repeatable)' --rule-status\t'a rule gave this result (repeatable)' --prompt-status\t'the prompt\'s result (repeatable)' --response-status\t'the response\'s result (repeatable)' --search\t'the prompt or response holds this, in any case' --feedback\t'has feedback of this kind' --sort\t'by creation time' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --scorer --file --description --input-column --reference-column --context-column --precision-weight --hedge --rules-of --unit-tests --limit --query --view --task --task-name --conversation --user --model --metadata --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --jq --format --url --profile --project --ca-file --lang
        case 'bench suite view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'bench suite delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'bench run'
            set verbs
            set flags --name\t'name of the run' --file\t'the outputs, or - for standard input' --output-column\t'in place of candidate_output' --context-column\t'in place of context, or of the suite\'s contexts' --endpoint\t'OpenAI-compatible endpoint to generate with (default: llm.url)' --model\t'its model' --template\t'prompt with {input} and {context}, or @FILE (default: {input})' --concurrency\t'cases at a time' --fail-under\t'exit with 3 if the overall score is lower' --junit\t'write a JUnit report' --run-code\t'python_unit_testing: run the outputs on this machine, with your rights' --time-limit\t'python_unit_testing: for each case' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --file --output-column --context-column --endpoint --model --template --concurrency --fail-under --junit --time-limit --jq --format --url --profile --project --ca-file --lang
        case 'bench runs'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'bench view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'bench compare'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --exit-code\t'exit with 3 if a run is worse by more than noise' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'bench delete'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'bench import'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'bench scorers'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'model'
            set verbs list\t'List the monitored models, newest first' view\t'Show a model\'s details and schema' create\t'Register a model with its reference data' ingest\t'Send production inferences, whole or not at all' truth\t'Send ground truth for earlier inferences, by their ids' edit\t'Change a model\'s name, details or tags' delete\t'Delete a model with all its data' inferences\t'List a model\'s inferences, newest first' drift\t'Compare each attribute\'s distribution with the reference' performance\t'Show performance metrics: overall, over time or by segment' bias\t'Compare a classifier\'s rates between the groups of an attribute' impact\t'Add up what the outcomes are worth' health\t'Show the accuracy, ingestion and drift scores, from 0 to 100' insights\t'List the hotspots that were found as data came, newest first' hotspots\t'Find the regions where a classifier is mostly wrong' explain\t'Show each input\'s importance: to one inference, or over all' what-if\t'Predict and explain an inference with some inputs changed; stores nothing' enrichment\t'Show the enrichments, or turn them on and off'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'model list'
            set verbs
            set flags --tag\t'only those with this tag' --group\t'only the versions of this group' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --tag --group --limit --jq --format --url --profile --project --ca-file --lang
        case 'model view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'model create'
            set verbs
            set flags --reference\t'CSV, JSON Lines, .xlsx or Parquet; - for standard input' --type\t'output type' --prediction\t'the prediction, or a class\'s probability (repeatable)' --ground-truth\t'what really happened' --timestamp\t'when the inference was made' --id\t'your id of the inference, by which ground truth can come later' --categorical\t'read it as categories (repeatable)' --numeric\t'read it as numbers (repeatable)' --non-input\t'keep it for filters and segments only (repeatable)' --ignore\t'leave it out (repeatable)' --sensitive\t'watch it for bias (repeatable)' --class\t'name the classes, in the order of their probabilities; the negative one first (repeatable)' --positive\t'the class whose probability a binary model predicts' --threshold\t'lowest probability of a positive (default: 0.5)' --k\t'usual length of a ranked list (default: 5)' --ingestion\t'how data comes (default: streaming if there is a timestamp)' --description\t'what it is for' --group\t'the group whose versions it is one of' --version-label\t'its version in that group' --partner-id\t'your own id for it' --tag\t'add a tag (repeatable)' --date-order\t'how to read a date such as 03/04/2026' --skip-bad-rows\t'store the other rows, and write the bad ones to a file' --rejects\t'that file (default: a new one beside the data)' --dry-run\t'show the schema and store nothing' --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --reference --type --prediction --ground-truth --timestamp --id --categorical --numeric --non-input --ignore --sensitive --class --positive --threshold --k --ingestion --description --group --version-label --partner-id --tag --date-order --rejects --jq --format --url --profile --project --ca-file --lang
        case 'model ingest'
            set verbs
            set flags --batch\t'name the batch (default: by its content)' --as-reference\t'replace the reference with these rows' --date-order\t'how to read a date such as 03/04/2026' --skip-bad-rows\t'store the other rows, and write the bad ones to a file' --rejects\t'that file (default: a new one beside the data)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --batch --date-order --rejects --jq --format --url --profile --project --ca-file --lang
        case 'model truth'
            set verbs
            set flags --skip-unknown\t'pass over an id that no inference has' --date-order\t'how to read a date such as 03/04/2026' --skip-bad-rows\t'store the other rows, and write the bad ones to a file' --rejects\t'that file (default: a new one beside the data)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --date-order --rejects --jq --format --url --profile --project --ca-file --lang
        case 'model edit'
            set verbs
            set flags --name\t'rename it' --description\t'what it is for' --group\t'the group whose versions it is one of' --version-label\t'its version in that group' --partner-id\t'your own id for it' --tag\t'add a tag (repeatable)' --remove-tag\t'remove a tag (repeatable)' --threshold\t'lowest probability of a positive' --sensitive\t'watch these columns for bias (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --name --description --group --version-label --partner-id --tag --remove-tag --threshold --sensitive --jq --format --url --profile --project --ca-file --lang
        case 'model delete'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'model inferences'
            set verbs
            set flags --sort\t'highest first, such as anomaly_score' --ascending\t'lowest first' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --sort --since --until --batch --filter --limit --jq --format --url --profile --project --ca-file --lang
        case 'model drift'
            set verbs
            set flags --attribute\t'only this attribute, with its histograms (repeatable)' --by\t'a row for each bucket (UTC)' --measure\t'the measure for --by (default: psi)' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --attribute --by --measure --since --until --batch --filter --jq --format --url --profile --project --ca-file --lang
        case 'model performance'
            set verbs
            set flags --by\t'a row for each bucket (UTC)' --segment\t'a column for each of its six commonest values' --value\t'choose those values (repeatable)' --cut\t'where to divide a numeric attribute (repeatable)' --k\t'how far down a ranked list to look (repeatable)' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --by --segment --value --cut --k --since --until --batch --filter --jq --format --url --profile --project --ca-file --lang
        case 'model bias'
            set verbs
            set flags --baseline\t'the group to compare with (default: the largest)' --threshold\t'flag a disparity above this many percentage points (default: 10)' --cut\t'where to divide a numeric attribute (repeatable)' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --baseline --threshold --cut --since --until --batch --filter --jq --format --url --profile --project --ca-file --lang
        case 'model impact'
            set verbs
            set flags --value\t'what one is worth (repeatable)' --save\t'keep these values with the model' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --value --since --until --batch --filter --jq --format --url --profile --project --ca-file --lang
        case 'model health'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'model insights'
            set verbs
            set flags --ack\t'acknowledge one' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --ack --limit --jq --format --url --profile --project --ca-file --lang
        case 'model hotspots'
            set verbs
            set flags --threshold\t'report regions below it (default: 0.4)' --since\t'from a date, a time or a span such as 7d' --until\t'up to a date or a time' --batch\t'only this batch (repeatable)' --filter\t'such as "age>=30" or "region in north,south"; also =, !=, >, <, <=, not in (repeatable)' --reference\t'the reference rows, in place of production' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --threshold --since --until --batch --filter --jq --format --url --profile --project --ca-file --lang
        case 'model explain'
            set verbs
            set flags --background\t'reference rows to compare with (default: 20)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --background --jq --format --url --profile --project --ca-file --lang
        case 'model what-if'
            set verbs
            set flags --set\t'change an input (repeatable)' --background\t'reference rows to compare with (default: 20)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --set --background --jq --format --url --profile --project --ca-file --lang
        case 'model enrichment'
            set verbs
            set flags --enable\t'turn it on (repeatable)' --disable\t'turn it off (repeatable)' --endpoint\t'where explanations ask for predictions (admins only)' --no-endpoint\t'forget that address' --wait\t'until their jobs are done' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --enable --disable --endpoint --jq --format --url --profile --project --ca-file --lang
        case 'alert'
            set verbs rule\t'Manage alert rules' channel\t'Manage where alerts are sent' delivery\t'Review what was sent' list\t'List alerts, newest first' view\t'Show one in full' ack\t'Acknowledge the alert' resolve\t'Resolve the alert' reopen\t'Mark the alert as new again' history\t'List the times that it fired' check\t'Sync the datasets that are due, check every rule, and send notifications'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'alert rule'
            set verbs list\t'List the alert rules' view\t'Show one in full' create\t'Create an alert rule' edit\t'Edit the rule' duplicate\t'Duplicate the rule' enable\t'Turn the rule on' disable\t'Turn the rule off' delete\t'Delete the rule'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'alert rule list'
            set verbs
            set flags --task\t'task' --model\t'model' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --model --limit --jq --format --url --profile --project --ca-file --lang
        case 'alert rule view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert rule create'
            set verbs
            set flags --task\t'the task to watch' --model\t'the model to watch' --metric\t'metric' --rule\t'a guardrail rule of the task; without one, all count' --attribute\t'for drift and data bounds' --filter\t'such as age>=30 (repeatable)' --k\t'for a ranked list' --class\t'predicted classes (repeatable)' --above\t'fire over this value; a rate is from 0 to 1' --below\t'fire under this value' --window\t'such as 1h, 7d, 14d or 30d (default: 7d)' --severity\t'severity' --notify-every\t'the least time between firings, such as 1h (default: 0)' --channel\t'where to send it (repeatable)' --dry-run\t'show what it would have done, and change nothing' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --model --metric --rule --attribute --filter --k --class --above --below --window --severity --notify-every --channel --jq --format --url --profile --project --ca-file --lang
        case 'alert rule edit'
            set verbs
            set flags --task\t'the task to watch' --model\t'the model to watch' --metric\t'metric' --rule\t'a guardrail rule of the task; without one, all count' --attribute\t'for drift and data bounds' --filter\t'such as age>=30 (repeatable)' --k\t'for a ranked list' --class\t'predicted classes (repeatable)' --above\t'fire over this value; a rate is from 0 to 1' --below\t'fire under this value' --window\t'such as 1h, 7d, 14d or 30d (default: 7d)' --severity\t'severity' --notify-every\t'the least time between firings, such as 1h (default: 0)' --channel\t'where to send it (repeatable)' --name\t'name' --dry-run\t'show what it would have done, and change nothing' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --model --metric --rule --attribute --filter --k --class --above --below --window --severity --notify-every --channel --name --jq --format --url --profile --project --ca-file --lang
        case 'alert rule duplicate'
            set verbs
            set flags --task\t'the task to watch' --model\t'the model to watch' --metric\t'metric' --rule\t'a guardrail rule of the task; without one, all count' --attribute\t'for drift and data bounds' --filter\t'such as age>=30 (repeatable)' --k\t'for a ranked list' --class\t'predicted classes (repeatable)' --above\t'fire over this value; a rate is from 0 to 1' --below\t'fire under this value' --window\t'such as 1h, 7d, 14d or 30d (default: 7d)' --severity\t'severity' --notify-every\t'the least time between firings, such as 1h (default: 0)' --channel\t'where to send it (repeatable)' --dry-run\t'show what it would have done, and change nothing' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --model --metric --rule --attribute --filter --k --class --above --below --window --severity --notify-every --channel --jq --format --url --profile --project --ca-file --lang
        case 'alert rule enable'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert rule disable'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert rule delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert channel'
            set verbs list\t'List the notification channels' view\t'Show one in full' add\t'Add a channel' edit\t'Change the subscribers' test\t'Send a test message' remove\t'Remove the channel'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'alert channel list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'alert channel view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert channel add'
            set verbs
            set flags --webhook\t'address to post to' --payload\t'the webhook\'s form, if its address does not tell' --email\t'address to mail (repeatable)' --pagerduty\t'a service\'s integration e-mail address (repeatable)' --all-rules\t'hear of every rule, the autogenerated ones too' --no-all-rules\t'' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --webhook --payload --email --pagerduty --jq --format --url --profile --project --ca-file --lang
        case 'alert channel edit'
            set verbs
            set flags --subscribe\t'address to add (repeatable)' --unsubscribe\t'address to remove (repeatable)' --all-rules\t'hear of every rule, the autogenerated ones too' --no-all-rules\t'' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --subscribe --unsubscribe --jq --format --url --profile --project --ca-file --lang
        case 'alert channel test'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert channel remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert delivery'
            set verbs list\t'List deliveries with their outcome' view\t'Show one in full'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'alert delivery list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'alert delivery view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert list'
            set verbs
            set flags --task\t'task' --model\t'model' --severity\t'severity' --since\t'a date, a time or a span such as 7d' --status\t'status (repeatable)' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --model --severity --since --status --limit --jq --format --url --profile --project --ca-file --lang
        case 'alert view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert ack'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert resolve'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert reopen'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert history'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'alert check'
            set verbs
            set flags --exit-code\t'exit with 3 if a rule fired' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector'
            set verbs list\t'List the connectors' view\t'Show one in full' add\t'Add a connector' check\t'Check the connector' datasets\t'List the datasets that it offers' secret\t'Show the secret' set-secret\t'Replace the secret' remove\t'Remove the connector'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'connector list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'connector view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector add'
            set verbs
            set flags --server\t'address of an Arthur engine or a Handrail service' --folder\t'a folder on the service\'s machine' --s3\t'S3 bucket' --endpoint\t'the bucket\'s service, if not Amazon\'s' --region\t'region' --access-key-id\t'access key id' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --server --folder --s3 --endpoint --region --access-key-id --jq --format --url --profile --project --ca-file --lang
        case 'connector check'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector datasets'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector secret'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector set-secret'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'connector remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'dataset'
            set verbs list\t'List the datasets' view\t'Show one in full' add\t'Add a dataset' schema\t'Inspect the schema' preview\t'Show the first rows' sync\t'Take what is new' schedule\t'Change the schedule' remove\t'Remove the dataset'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'dataset list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'dataset view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'dataset add'
            set verbs
            set flags --connector\t'connector' --location\t'a file or a folder in it, or a task\'s id (default: everything)' --model\t'the model to feed' --every\t'such as 15m or 1d; 0 for never' --truth\t'a file or a folder to join to' --on\t'the column that both have' --join\t'join' --date-order\t'date order' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --connector --location --model --every --truth --on --join --date-order --jq --format --url --profile --project --ca-file --lang
        case 'dataset schema'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'dataset preview'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'dataset sync'
            set verbs
            set flags --retry-failed\t'read broken files again, though they have not changed' --no-retry-failed\t'' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'dataset schedule'
            set verbs
            set flags --every\t'such as 15m or 1d; 0 for never' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --every --jq --format --url --profile --project --ca-file --lang
        case 'dataset remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'job'
            set verbs list\t'List jobs, newest first' view\t'Show one in full' logs\t'Show the job\'s log' cancel\t'Cancel the job' retry\t'Queue the job again' run\t'Run the queued jobs now'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'job list'
            set verbs
            set flags --state\t'state (repeatable)' --model\t'model' --sort\t'sort by' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --state --model --sort --limit --jq --format --url --profile --project --ca-file --lang
        case 'job view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'job logs'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'job cancel'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'job retry'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'job run'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'auth'
            set verbs login\t'Sign in to a server, with a code or an API key' logout\t'Revoke the sign-in and forget the credential' status\t'Show who you are on the server; exit 4 if not signed in' token\t'Print the bearer token, renewed if need be' signup\t'Sign up' verify\t'Verify an e-mail address' reset-password\t'Reset a forgotten password' accept\t'Accept an invitation, with a new password or your own'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'auth login'
            set verbs
            set flags --with-api-key\t'read an API key from standard input, or ask for it' --issuer\t'sign-in provider, if not the one that the server names' --client-id\t'the provider\'s client to sign in with' --scope\t'scopes to ask the provider for, if not those that the server names' --audience\t'audience to ask the provider for, if not the one that the server names' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --issuer --client-id --scope --audience --url --profile --project --ca-file --lang
        case 'auth logout'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'auth status'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'auth token'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'auth signup'
            set verbs
            set flags --first-name\t'first name' --last-name\t'last name' --organisation\t'organisation' --username\t'username' --accept-terms\t'I accept the terms' --no-accept-terms\t'' --dry-run\t'show what it would have done, and change nothing' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --first-name --last-name --organisation --username --jq --format --url --profile --project --ca-file --lang
        case 'auth verify'
            set verbs
            set flags --resend\t'mail a new code to this address' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --resend --jq --format --url --profile --project --ca-file --lang
        case 'auth reset-password'
            set verbs
            set flags --code\t'the code from the mail' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --code --jq --format --url --profile --project --ca-file --lang
        case 'auth accept'
            set verbs
            set flags --first-name\t'first name' --last-name\t'last name' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --first-name --last-name --jq --format --url --profile --project --ca-file --lang
        case 'profile'
            set verbs list\t'List the profiles' add\t'Save a server under a name' use\t'Make a profile the current one' remove\t'Sign out of a profile and forget it'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'profile list'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'profile add'
            set verbs
            set flags --issuer\t'sign-in provider, if not the one that the server names' --client-id\t'the provider\'s client to sign in with' --scope\t'scopes to ask the provider for, if not those that the server names' --audience\t'audience to ask the provider for, if not the one that the server names' --if-not-exists\t'succeed if this server already has this name' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --issuer --client-id --scope --audience --jq --format --url --profile --project --ca-file --lang
        case 'profile use'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'profile remove'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'api-key'
            set verbs list\t'List the active keys' create\t'Create a key and print its secret, this once' view\t'Show a key, without its secret' rename\t'Rename it' revoke\t'Deactivate a key for good'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'api-key list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'api-key create'
            set verbs
            set flags --role\t'role to give it; by default VALIDATION-USER (repeatable)' --description\t'the name, under its wire name' --if-not-exists\t'if a key has this name, print it without its secret and succeed' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --role --description --jq --format --url --profile --project --ca-file --lang
        case 'api-key view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'api-key rename'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'api-key revoke'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'user'
            set verbs list\t'List the users' create\t'Create a user, with a password from standard input or a prompt' reset-password\t'Set a user\'s password, which ends their sign-ins' delete\t'Delete a user, which ends their sign-ins'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'user list'
            set verbs
            set flags --search\t'part of a name or e-mail address' --limit\t'most rows to print' --all\t'print every row' --database\t'work on a server\'s own SQLite file or postgres:// address' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --search --limit --database --jq --format --url --profile --project --ca-file --lang
        case 'user create'
            set verbs
            set flags --role\t'role to give (repeatable)' --first-name\t'first name' --last-name\t'last name' --temporary\t'make them choose a new password when they first sign in' --if-not-exists\t'if a user has this address, print them and succeed' --database\t'work on a server\'s own SQLite file or postgres:// address' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --role --first-name --last-name --database --jq --format --url --profile --project --ca-file --lang
        case 'user reset-password'
            set verbs
            set flags --database\t'work on a server\'s own SQLite file or postgres:// address' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --database --url --profile --project --ca-file --lang
        case 'user delete'
            set verbs
            set flags --yes\t'do not ask' --database\t'work on a server\'s own SQLite file or postgres:// address' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --database --url --profile --project --ca-file --lang
        case 'account'
            set verbs notification\t'Choose which alerts you are mailed' view\t'Show your account' edit\t'Change your names' password\t'Change your password, which signs you out everywhere' delete\t'Delete your account for good'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'account notification'
            set verbs list\t'List the e-mail channels, and whether you get their alerts' view\t'Show one in full' subscribe\t'Subscribe' unsubscribe\t'Unsubscribe'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'account notification list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'account notification view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'account notification subscribe'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'account notification unsubscribe'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'account view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'account edit'
            set verbs
            set flags --first-name\t'first name' --last-name\t'last name' --username\t'username' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --first-name --last-name --username --jq --format --url --profile --project --ca-file --lang
        case 'account password'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'account delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'org'
            set verbs list\t'List your organisations' view\t'Show one in full' create\t'Create an organisation, as the service\'s operator' use\t'Work in it from now on' rename\t'Rename it' delete\t'Delete it, once it holds no data'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'org list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'org view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'org create'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'org use'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'org rename'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'org delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'workspace'
            set verbs list\t'List the organisation\'s workspaces' view\t'Show one in full' create\t'Create a workspace' rename\t'Rename it' delete\t'Delete it, once it holds no data'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'workspace list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'workspace view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'workspace create'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'workspace rename'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'workspace delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'project'
            set verbs list\t'List your projects' view\t'Show one in full' create\t'Create a project' use\t'Work in it from now on' rename\t'Rename it' delete\t'Delete it, once it holds no data'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'project list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'project view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'project create'
            set verbs
            set flags --workspace\t'by default the current one' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --workspace --jq --format --url --profile --project --ca-file --lang
        case 'project use'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'project rename'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'project delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'member'
            set verbs list\t'List the members and service accounts' view\t'Show one in full' invite\t'Invite people' roles\t'Set the roles in the whole organisation' add-service-account\t'Create a service account' regenerate\t'Replace a service account\'s key' remove\t'Remove the member'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'member list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'member view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'member invite'
            set verbs
            set flags --role\t'such as TASK-ADMIN or ORG-AUDITOR (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --role --jq --format --url --profile --project --ca-file --lang
        case 'member roles'
            set verbs
            set flags --role\t'such as TASK-ADMIN or ORG-AUDITOR (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --role --jq --format --url --profile --project --ca-file --lang
        case 'member add-service-account'
            set verbs
            set flags --role\t'such as TASK-ADMIN or ORG-AUDITOR (repeatable)' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --role --jq --format --url --profile --project --ca-file --lang
        case 'member regenerate'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'member remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'group'
            set verbs list\t'List the groups' view\t'Show one in full' create\t'Create a group' edit\t'Change the name or the members' delete\t'Delete the group'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'group list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'group view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'group create'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'group edit'
            set verbs
            set flags --add\t'member to add (repeatable)' --remove\t'member to remove (repeatable)' --name\t'name' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --add --remove --name --jq --format --url --profile --project --ca-file --lang
        case 'group delete'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'role'
            set verbs binding\t'Give roles and take them away' list\t'List the roles' view\t'Show one in full'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'role binding'
            set verbs list\t'List who has which role where' view\t'Show one in full' add\t'Give a role in the current project, or above it' remove\t'Take the role away'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'role binding list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'role binding view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'role binding add'
            set verbs
            set flags --level\t'the current project (the default), its workspace or its organisation' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --level --jq --format --url --profile --project --ca-file --lang
        case 'role binding remove'
            set verbs
            set flags --yes\t'do not ask' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'role list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'role view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'usage'
            set verbs list\t'Show the organisation\'s usage against its plan' view\t'Show one in full' request\t'Ask the admins for a change of plan' tokens\t'Token usage'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'usage list'
            set verbs
            set flags --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --limit --jq --format --url --profile --project --ca-file --lang
        case 'usage view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'usage request'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'usage tokens'
            set verbs
            set flags --task\t'task' --range\t'range' --since\t'such as 7d or 2026-03-08' --until\t'until' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --task --range --since --until --jq --format --url --profile --project --ca-file --lang
        case 'audit'
            set verbs list\t'List who changed what, newest first' view\t'Show one in full'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'audit list'
            set verbs
            set flags --kind\t'type' --actor\t'who' --since\t'a date, a time or a span such as 7d' --until\t'until' --limit\t'most rows to print' --all\t'print every row' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --kind --actor --since --until --limit --jq --format --url --profile --project --ca-file --lang
        case 'audit view'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'open'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'demo'
            set verbs
            set flags --no-open\t'make the data without opening the console' --remove\t'delete the demo profile' --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'serve'
            set verbs
            set flags --host\t'address to listen on' --port\t'port to listen on; 0 picks a free one' --database\t'SQLite file or postgres:// address (default: HANDRAIL_DATABASE, else the local profile\'s)' --public-url\t'address at which users reach it, behind a proxy' --allow\t'name, address or range that gateways, webhooks, connectors and prediction endpoints may reach, or public (the default) (repeatable)' --allow-folder\t'folder that connectors may read; as PROJECT_ID=FOLDER, only that project\'s (repeatable)' --sign-up\t'let anyone sign up, under the terms at this address' --issuer\t'accept the tokens of this OpenID provider' --audience\t'audience that those tokens must name (default: handrail)' --client-id\t'that provider\'s client for users to sign in with (default: handrail)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --host --port --database --public-url --allow --allow-folder --sign-up --issuer --audience --client-id --url --profile --project --ca-file --lang
        case 'config'
            set verbs list\t'List the settings, with secrets hidden' get\t'Print a setting\'s value; exit 1 if it has none' set\t'Change a setting of this machine' unset\t'Clear a setting'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'config list'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'config get'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'config set'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'config unset'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'weights'
            set verbs list\t'List the local models, and the defaults that can be pulled' pull\t'Download a model, or take one from a folder, and use it on this machine' remove\t'Stop using a model, and delete it if it was downloaded'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'weights list'
            set verbs
            set flags --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'weights pull'
            set verbs
            set flags --model\t'a model on Hugging Face, in place of the default' --from\t'a folder with an ONNX model; it is used where it is' --native\t'install the native runtime (about 500 MB) for standard or embeddings too; it is faster' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --model --from --url --profile --project --ca-file --lang
        case 'weights remove'
            set verbs
            set flags --yes\t'do not ask' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'db'
            set verbs backup\t'Save the store to a private file, also while it is served' restore\t'Replace the store with a backup, keeping a copy of what was there' copy\t'Copy the store to an empty PostgreSQL database'
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
        case 'db backup'
            set verbs
            set flags --database\t'SQLite file or postgres:// address (default: HANDRAIL_DATABASE, else the local profile\'s)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --database --url --profile --project --ca-file --lang
        case 'db restore'
            set verbs
            set flags --revoke-keys\t'revoke every API key of the backup' --yes\t'do not ask' --database\t'SQLite file or postgres:// address (default: HANDRAIL_DATABASE, else the local profile\'s)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --database --url --profile --project --ca-file --lang
        case 'db copy'
            set verbs
            set flags --to\t'postgres:// address' --database\t'SQLite file or postgres:// address (default: HANDRAIL_DATABASE, else the local profile\'s)' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --to --database --url --profile --project --ca-file --lang
        case 'doctor'
            set verbs
            set flags --fix\t'first put back the last saved form of any damaged settings file' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --jq --format --url --profile --project --ca-file --lang
        case 'api'
            set verbs
            set flags --data\t'request body, or @FILE, or - for standard input' --input\t'file with the request body, or - for standard input' --json\t'print JSON' --jq\t'filter the JSON with jq' --format\t'output format' --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --data --input --jq --format --url --profile --project --ca-file --lang
        case 'completion'
            set verbs
            set flags --url\t'server to talk to' --profile\t'profile to use (default: the current one, else local)' --project\t'project to work in, where there are several' --read-only\t'refuse every change' --verbose\t'log requests, with secrets hidden' --ca-file\t'trust the certificate authorities in this file too' --allow-http\t'allow plain http beyond this machine' --lang\t'language of the screens' --help\t'show help'
            set valued --url --profile --project --ca-file --lang
    end
end

function __handrail_complete
    set -l verbs; set -l flags; set -l valued; set -l found; set -l pending
    set -l current (commandline -ct)
    __handrail_outline
    for word in (commandline -opc)[2..]
        if test -n "$pending"
            set pending
        else if contains -- $word $valued
            set pending 1
        else if set -q verbs[1]; and contains -- $word (string replace -r '\t.*' '' -- $verbs)
            set -a found $word
            __handrail_outline $found
        end
    end
    if test -z "$pending"; and string match -q -- '-*' "$current"
        printf '%s\n' $flags
    else if test -z "$pending"; and set -q verbs[1]
        printf '%s\n' $verbs
    else
        set -l names (handrail __complete (commandline -cp | string collect) 2>/dev/null)
        if test "$names" = :files
            __fish_complete_path "$current"
        else if set -q names[1]
            printf '%s\n' $names
        end
    end
end

complete -c handrail -f -a '(__handrail_complete)'
