package robots

import "strings"

// A useSet holds the uses that a Content-Signal or Content-Usage forbids.
type useSet int

const (
	useSearch useSet = 1 << iota
	useAIInput
	useAITrain
)

// parseUses reads a list such as "search=yes, ai-train=no" or "train-ai=n".
// Only a "no" counts, so it wins any conflict.
func parseUses(list string) (forbidden useSet) {
	words := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return strings.ContainsRune(",;=\" \t", r) })
	for i := 1; i < len(words); i++ {
		if words[i] != "n" && words[i] != "no" {
			continue
		}
		switch words[i-1] {
		case "search":
			forbidden |= useSearch
		case "ai-input":
			forbidden |= useAIInput
		case "ai-train", "train-ai":
			forbidden |= useAITrain
		}
	}
	return forbidden
}

// usesByPattern collects a group's lines of one kind. Those without a path are under "".
type usesByPattern map[string]useSet

func (u *usesByPattern) add(line string) {
	pattern := ""
	if isPattern(line) {
		pattern = strings.Fields(line)[0]
	}
	if *u == nil {
		*u = usesByPattern{}
	}
	(*u)[normalize(pattern, true)] |= parseUses(line[len(pattern):])
}

func (u usesByPattern) rules() []rule {
	rules := make([]rule, 0, len(u))
	for pattern, forbidden := range u {
		rules = append(rules, newRule(pattern, int(forbidden), forbidden != 0))
	}
	return rules
}
