package main

import (
	"fmt"
	"strings"
)

// A completionResult is the result of completion.
type completionResult struct {
	Script string `json:"script"`
}

func completionCommand() command {
	shells := []string{"bash", "zsh", "fish"}
	return command{
		name:    "completion",
		args:    strings.Join(shells, "|"),
		summary: "Print a script that completes commands and flags in a shell",
		examples: []example{
			{"completion bash > ~/.local/share/bash-completion/completions/puttscape", "Complete in bash"},
			{`completion zsh > "${fpath[1]}/_puttscape"`, "Complete in zsh"},
			{"completion fish > ~/.config/fish/completions/puttscape.fish", "Complete in fish"},
		},
		choices: map[string][]string{"": shells},
		run: func(c *call) error {
			shell, err := c.oneArg("a shell: bash, zsh or fish")
			if err != nil {
				return err
			}
			if shell, err = oneOf("shell", shell, shells); err != nil {
				return err
			}
			write := map[string]func([]command) string{"bash": bashScript, "zsh": zshScript, "fish": fishScript}[shell]
			script := write(commands())
			return c.result(completionResult{script}, func() { c.printf("%s", script) })
		},
	}
}

// bashScript offers words where it has any. Elsewhere bash falls back on the names of files.
func bashScript(all []command) string {
	var names []string
	var cases strings.Builder
	for _, c := range all {
		names = append(names, c.name)
		var flags []string
		for _, f := range c.allFlags() {
			flags = append(flags, dashed(longName(f)))
			if words := c.choices[longName(f)]; words != nil {
				fmt.Fprintf(&cases, "    %s,%s,*) words='%s' ;;\n", c.name, dashed(longName(f)), strings.Join(words, " "))
			}
		}
		fmt.Fprintf(&cases, "    %s,*,-*) words='%s' ;;\n", c.name, strings.Join(flags, " "))
		if words := c.choices[""]; words != nil {
			fmt.Fprintf(&cases, "    %s,*) words='%s' ;;\n", c.name, strings.Join(words, " "))
		}
	}
	return fmt.Sprintf(`_puttscape() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  case "${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$word" in
%s  esac
  if [ "$COMP_CWORD" = 1 ]; then words='%s --help --version'; fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _puttscape puttscape
`, cases.String(), strings.Join(names, " "))
}

func zshScript(all []command) string {
	quote := strings.NewReplacer(`'`, `'\''`, `[`, `\[`, `]`, `\]`, `:`, `\:`).Replace
	action := func(words []string) string {
		if words == nil {
			return "_files"
		}
		return "(" + quote(strings.Join(words, " ")) + ")"
	}
	var list, cases strings.Builder
	for _, c := range all {
		fmt.Fprintf(&list, "    '%s:%s'\n", c.name, quote(c.summary))
		fmt.Fprintf(&cases, "    %s) _arguments \\\n", c.name)
		for _, f := range c.allFlags() {
			placeholder, usage := flagUsage(f)
			value := ""
			if takesValue(f) {
				value = ":" + quote(placeholder) + ":" + action(c.choices[longName(f)])
			}
			for _, name := range f.Names() {
				fmt.Fprintf(&cases, "      '*%s[%s]%s' \\\n", dashed(name), quote(usage), value)
			}
		}
		fmt.Fprintf(&cases, "      '*:argument:%s' ;;\n", action(c.choices[""]))
	}
	return fmt.Sprintf(`#compdef puttscape
_puttscape() {
  local -a verbs=(
%s  )
  if (( CURRENT == 2 )); then _describe command verbs; return; fi
  shift words; (( CURRENT-- ))
  case $words[1] in
%s  esac
}
if [[ $funcstack[1] == _puttscape ]]; then _puttscape "$@"; else compdef _puttscape puttscape; fi
`, list.String(), cases.String())
}

func fishScript(all []command) string {
	quote := strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace
	var b strings.Builder
	b.WriteString("complete -c puttscape -n __fish_use_subcommand -l version -d 'print the version'\n")
	for _, c := range all {
		fmt.Fprintf(&b, "complete -c puttscape -n __fish_use_subcommand -f -a %s -d '%s'\n", c.name, quote(c.summary))
		within := "complete -c puttscape -n '__fish_seen_subcommand_from " + c.name + "'"
		if words := c.choices[""]; words != nil {
			fmt.Fprintf(&b, "%s -a '%s'\n", within, strings.Join(words, " "))
		}
		for _, f := range c.allFlags() {
			b.WriteString(within)
			for _, name := range f.Names() {
				if len(name) == 1 {
					b.WriteString(" -s " + name)
				} else {
					b.WriteString(" -l " + name)
				}
			}
			if words := c.choices[longName(f)]; words != nil {
				fmt.Fprintf(&b, " -x -a '%s'", strings.Join(words, " "))
			} else if takesValue(f) {
				b.WriteString(" -r")
			}
			_, usage := flagUsage(f)
			fmt.Fprintf(&b, " -d '%s'\n", quote(usage))
		}
	}
	return b.String()
}
