import { shellWord } from '../../text/shell-words.ts';
import type { Entry, Outline } from './outline.ts';

// Commands and flags are written into each script, so they complete at once. Values (names, choices, files) come from
// `handrail __complete WORDS…`, which prints one candidate a line, or `:files`. No script ever evaluates a candidate.

const NOTICE = '# Generated from the command tree by `handrail completion`.';

const wordsOf = (entries: readonly Entry[]) => entries.map(({ word }) => word);

function bash(outlines: readonly Outline[]): string {
  const cases = outlines.map(
    ({ path, subcommands, flags, valued }) =>
      `    '${path}') commands='${wordsOf(subcommands).join(' ')}' flags='${wordsOf(flags).join(' ')}' valued='${valued.join(' ')}' ;;`,
  );
  return `${NOTICE}

_handrail_outline() {
  case $1 in
${cases.join('\n')}
  esac
}

_handrail() {
  local commands flags valued word words found='' at pending='' current=\${COMP_WORDS[COMP_CWORD]}
  _handrail_outline ''
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [[ $pending ]]; then pending=''
    elif [[ " $valued " == *" $word "* ]]; then pending=1
    elif [[ " $commands " == *" $word "* ]]; then found=\${found:+$found }$word; _handrail_outline "$found"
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
    elif [[ $current == \\'* ]]; then COMPREPLY+=("\${word//\\'/\\'\\\\\\'\\'}")
    elif [[ $current == \\"* ]]; then [[ $word == *[\\"\\$\\\`\\\\!]* ]] || COMPREPLY+=("$word")
    else printf -v word %q "$word"; COMPREPLY+=("$word")
    fi
  done < <(handrail __complete "\${COMP_LINE:0:COMP_POINT}" 2>/dev/null)
}

complete -F _handrail handrail
`;
}

function zsh(outlines: readonly Outline[]): string {
  const described = (entries: readonly Entry[]) =>
    entries.map(({ word, description }) => shellWord(`${word}:${description}`)).join(' ');
  const cases = outlines.map(
    ({ path, subcommands, flags, valued }) =>
      `    '${path}')\n      verbs=(${described(subcommands)})\n      flags=(${described(flags)})\n      valued=(${valued.join(' ')}) ;;`,
  );
  return `#compdef handrail
${NOTICE}

_handrail_outline() {
  case $1 in
${cases.join('\n')}
  esac
}

_handrail() {
  local -a verbs flags valued names
  local word found='' pending=''
  _handrail_outline ''
  for word in "\${(@)words[2,CURRENT-1]}"; do
    if [[ -n $pending ]]; then pending=''
    elif (( \${valued[(Ie)$word]} )); then pending=1
    elif (( \${\${(@)verbs%%:*}[(Ie)$word]} )); then found=\${found:+$found }$word; _handrail_outline "$found"
    fi
  done
  if [[ -z $pending && $PREFIX == -* ]]; then _describe option flags
  elif [[ -z $pending ]] && (( $#verbs )); then _describe command verbs
  else
    names=(\${(f)"$(handrail __complete "\${words[1,CURRENT-1]} " 2>/dev/null)"})
    if [[ $names == :files ]]; then _files; else compadd -a names; fi
  fi
}

if [[ $funcstack[1] == _handrail ]]; then _handrail "$@"; else compdef _handrail handrail; fi
`;
}

function fish(outlines: readonly Outline[]): string {
  const quote = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const described = (entries: readonly Entry[]) =>
    entries.map(({ word, description }) => `${word}\\t${quote(description)}`).join(' ');
  const cases = outlines.map(({ path, subcommands, flags, valued }) =>
    [
      `        case '${path}'`,
      `            set verbs ${described(subcommands)}`.trimEnd(),
      `            set flags ${described(flags)}`,
      `            set valued ${valued.join(' ')}`,
    ].join('\n'),
  );
  return `${NOTICE}

function __handrail_outline --no-scope-shadowing
    switch "$argv"
${cases.join('\n')}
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
        else if set -q verbs[1]; and contains -- $word (string replace -r '\\t.*' '' -- $verbs)
            set -a found $word
            __handrail_outline $found
        end
    end
    if test -z "$pending"; and string match -q -- '-*' "$current"
        printf '%s\\n' $flags
    else if test -z "$pending"; and set -q verbs[1]
        printf '%s\\n' $verbs
    else
        set -l names (handrail __complete (commandline -cp | string collect) 2>/dev/null)
        if test "$names" = :files
            __fish_complete_path "$current"
        else if set -q names[1]
            printf '%s\\n' $names
        end
    end
end

complete -c handrail -f -a '(__handrail_complete)'
`;
}

export const SCRIPTS = { bash, zsh, fish };

export type Shell = keyof typeof SCRIPTS;
