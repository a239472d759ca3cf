package text

import _ "embed"

var (
	//go:embed words/male.txt
	maleList string
	//go:embed words/female.txt
	femaleList string
)

// GivenNames holds the given names that tell a gender, under the ontology's words for the genders.
var GivenNames = map[string]Set{"male": ParseSet(maleList), "female": ParseSet(femaleList)}

// Gender returns the gender that the first word of a name suggests, or "".
func Gender(name string) string {
	tokens := Tokens(name)
	if len(tokens) == 0 {
		return ""
	}
	switch given := tokens[0].Folded; {
	case GivenNames["male"][given] == GivenNames["female"][given]:
		return ""
	case GivenNames["male"][given]:
		return "male"
	default:
		return "female"
	}
}
