# Generated from the command tree by `handrail completion`.

_handrail_outline() {
  case $1 in
    '') commands='task rule validate inference policy chat doc bench auth profile api-key user open demo serve config weights doctor api completion' flags='--version --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'task') commands='list create view delete restore' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'task list') commands='' flags='--search --archived --limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--search --limit --jq --format --url --profile --ca-file --lang' ;;
    'task create') commands='' flags='--if-not-exists --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'task view') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'task delete') commands='' flags='--yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'task restore') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule') commands='list add view edit promote enable disable delete try' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'rule list') commands='' flags='--default --limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'rule add') commands='' flags='--default --name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --observe --if-not-exists --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --jq --format --url --profile --ca-file --lang' ;;
    'rule view') commands='' flags='--default --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule edit') commands='' flags='--default --name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --also-allow --observe --no-observe --no-wait --allow-gap --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --also-allow --jq --format --url --profile --ca-file --lang' ;;
    'rule promote') commands='' flags='--default --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule enable') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule disable') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule delete') commands='' flags='--default --yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'rule try') commands='' flags='--text --context --name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--text --context --name --type --apply-to --keyword --pattern --disable-entity --confidence --allow --threshold --example --hint --jq --format --url --profile --ca-file --lang' ;;
    'validate') commands='' flags='--task --prompt --response --context --file --conversation --user --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--task --prompt --response --context --file --conversation --user --jq --format --url --profile --ca-file --lang' ;;
    'inference') commands='list view feedback recheck tail stats export import' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'inference list') commands='' flags='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --jq --format --url --profile --ca-file --lang' ;;
    'inference view') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'inference feedback') commands='' flags='--up --down --reason --target --user --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--reason --target --user --jq --format --url --profile --ca-file --lang' ;;
    'inference recheck') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'inference tail') commands='' flags='--task --task-name --conversation --user --id --since --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--task --task-name --conversation --user --id --since --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --jq --format --url --profile --ca-file --lang' ;;
    'inference stats') commands='' flags='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --jq --format --url --profile --ca-file --lang' ;;
    'inference export') commands='' flags='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --all --redact --per-rule --no-escape --output --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --limit --output --jq --format --url --profile --ca-file --lang' ;;
    'inference import') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'policy') commands='export plan apply test backtest add-test schema' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'policy export') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'policy plan') commands='' flags='--file --prune --prune-tasks --prune-defaults --exit-code --backtest --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --all --yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--file --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --jq --format --url --profile --ca-file --lang' ;;
    'policy apply') commands='' flags='--file --prune --prune-tasks --prune-defaults --yes --no-wait --allow-gap --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--file --jq --format --url --profile --ca-file --lang' ;;
    'policy test') commands='' flags='--file --junit --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--file --junit --jq --format --url --profile --ca-file --lang' ;;
    'policy backtest') commands='' flags='--file --prune --prune-tasks --prune-defaults --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --all --yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--file --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --limit --jq --format --url --profile --ca-file --lang' ;;
    'policy add-test') commands='' flags='--file --expect --rule --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--file --expect --rule --url --profile --ca-file --lang' ;;
    'policy schema') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'chat') commands='history conversations context feedback clear task' flags='--conversation --doc --no-docs --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--conversation --doc --jq --format --url --profile --ca-file --lang' ;;
    'chat history') commands='' flags='--conversation --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--conversation --jq --format --url --profile --ca-file --lang' ;;
    'chat conversations') commands='' flags='--limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'chat context') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'chat feedback') commands='' flags='--up --down --reason --target --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--reason --target --url --profile --ca-file --lang' ;;
    'chat clear') commands='' flags='--yes --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'chat task') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'doc') commands='list upload delete' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'doc list') commands='' flags='--limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'doc upload') commands='' flags='--global --name --if-not-exists --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--name --jq --format --url --profile --ca-file --lang' ;;
    'doc delete') commands='' flags='--yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'bench') commands='suite run runs view compare delete import scorers' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'bench suite') commands='list create view delete' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'bench suite list') commands='' flags='--limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'bench suite create') commands='' flags='--scorer --file --description --input-column --reference-column --context-column --ignore-case --precision-weight --hedge --rules-of --unit-tests --if-not-exists --from-log --limit --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--scorer --file --description --input-column --reference-column --context-column --precision-weight --hedge --rules-of --unit-tests --limit --task --task-name --conversation --user --id --since --until --range --result --rule --rule-type --rule-status --prompt-status --response-status --search --feedback --sort --jq --format --url --profile --ca-file --lang' ;;
    'bench suite view') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'bench suite delete') commands='' flags='--yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'bench run') commands='' flags='--name --file --output-column --context-column --endpoint --model --template --concurrency --fail-under --junit --run-code --time-limit --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--name --file --output-column --context-column --endpoint --model --template --concurrency --fail-under --junit --time-limit --jq --format --url --profile --ca-file --lang' ;;
    'bench runs') commands='' flags='--limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'bench view') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'bench compare') commands='' flags='--limit --all --exit-code --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'bench delete') commands='' flags='--yes --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'bench import') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'bench scorers') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'auth') commands='login logout status token' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'auth login') commands='' flags='--with-api-key --issuer --client-id --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--issuer --client-id --url --profile --ca-file --lang' ;;
    'auth logout') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'auth status') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'auth token') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'profile') commands='list add use remove' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'profile list') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'profile add') commands='' flags='--issuer --client-id --if-not-exists --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--issuer --client-id --jq --format --url --profile --ca-file --lang' ;;
    'profile use') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'profile remove') commands='' flags='--yes --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'api-key') commands='list create view revoke' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'api-key list') commands='' flags='--limit --all --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--limit --jq --format --url --profile --ca-file --lang' ;;
    'api-key create') commands='' flags='--role --description --if-not-exists --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--role --description --jq --format --url --profile --ca-file --lang' ;;
    'api-key view') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'api-key revoke') commands='' flags='--yes --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'user') commands='list create reset-password delete' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'user list') commands='' flags='--search --limit --all --database --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--search --limit --database --jq --format --url --profile --ca-file --lang' ;;
    'user create') commands='' flags='--role --first-name --last-name --temporary --if-not-exists --database --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--role --first-name --last-name --database --jq --format --url --profile --ca-file --lang' ;;
    'user reset-password') commands='' flags='--database --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--database --url --profile --ca-file --lang' ;;
    'user delete') commands='' flags='--yes --database --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--database --url --profile --ca-file --lang' ;;
    'open') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'demo') commands='' flags='--no-open --remove --yes --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'serve') commands='' flags='--host --port --database --public-url --issuer --audience --client-id --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--host --port --database --public-url --issuer --audience --client-id --url --profile --ca-file --lang' ;;
    'config') commands='list get set unset' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'config list') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'config get') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'config set') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'config unset') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'weights') commands='list pull remove' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'weights list') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'weights pull') commands='' flags='--model --from --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--model --from --url --profile --ca-file --lang' ;;
    'weights remove') commands='' flags='--yes --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
    'doctor') commands='' flags='--json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--jq --format --url --profile --ca-file --lang' ;;
    'api') commands='' flags='--data --input --json --jq --format --url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--data --input --jq --format --url --profile --ca-file --lang' ;;
    'completion') commands='' flags='--url --profile --read-only --verbose --ca-file --allow-http --lang --help' valued='--url --profile --ca-file --lang' ;;
  esac
}

_handrail() {
  local commands flags valued word words found='' at pending='' current=${COMP_WORDS[COMP_CWORD]}
  _handrail_outline ''
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=${COMP_WORDS[at]}
    if [[ $pending ]]; then pending=''
    elif [[ " $valued " == *" $word "* ]]; then pending=1
    elif [[ " $commands " == *" $word "* ]]; then found=${found:+$found }$word; _handrail_outline "$found"
    fi
  done
  COMPREPLY=()
  [[ $current == -* ]] && words=$flags || words=$commands
  if [[ ! $pending && $words ]]; then
    for word in $words; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done
    return 0
  fi
  while IFS= read -r word; do
    if [[ $word == :files ]]; then compopt -o default 2>/dev/null
    elif [[ $current == \'* ]]; then COMPREPLY+=("${word//\'/\'\\\'\'}")
    elif [[ $current == \"* ]]; then [[ $word == *[\"\$\`\\!]* ]] || COMPREPLY+=("$word")
    else printf -v word %q "$word"; COMPREPLY+=("$word")
    fi
  done < <(handrail __complete "${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}

complete -F _handrail handrail
