# shellcheck shell=bash
# Bash completion for hgum. Where it has no word to offer, bash completes a file's name.
_hgum() {
    local -A options=() choices=()
    # @COMMANDS@

    local word=$2 previous=$3 command=${COMP_WORDS[1]} offers=
    # Bash cuts --wire=framed into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $word == = ]]; then
        word=
    fi

    if ((COMP_CWORD == 1)); then
        offers="${!options[*]} --help --version"
    elif [[ $word == -* ]]; then
        offers=${options[$command]-}
    else
        offers=${choices[$command $previous]-}
    fi
    mapfile -t COMPREPLY < <(compgen -W "${offers//|/ }" -- "$word" || true)
}
complete -o default -F _hgum hgum
