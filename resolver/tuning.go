package resolver

// The differences that the likely stage allows. Each is a reason in its verdict.
const (
	abbreviation    = "abbreviation"
	acronym         = "acronym"
	contained       = "words_contained"
	extraNames      = "extra_names"
	initials        = "initials"
	kindWords       = "kind_words_differ"
	nickname        = "nickname"
	shortForm       = "short_form"
	spacing         = "spacing"
	surnameOnly     = "surname_only"
	transliteration = "transliteration"
	typo            = "typo"
	wordForm        = "word_form"
	wordOrder       = "word_order"
)

// MaxUnsure is the most confidence that a guess gets, be it a rule's, the
// embedding's or the LLM's. By default it always needs a reviewer.
const MaxUnsure = 0.94

var tuning = struct {
	stated, shortName, spelling float64 // the confidence of the sure rules
	minUnsure                   float64 // the least that a guess gets, which by default is just enough to be queued
	// doubt is what each difference takes off MaxUnsure. It orders the review queue.
	doubt map[string]float64

	slipLetters          int // a word this long may have one slip, if another word of the name agrees
	twoSlipLetters       int // and one this long, two
	agreementLetters     int // each further word that agrees is worth this many letters
	loneSlipLetters      int // the same for a name of one word: Iran and Iraq, Iceland and Ireland are no slips
	loneFirmSlipLetters  int // coined names of firms and tools lie further apart
	lettersPerScriptSlip int // romanisation changes about one letter in this many
	clippedLetters       int // the shortest start of a given name that may stand for it: Dan
	acronymLetters       int // shorter acronyms fit too many names
	blendKeyLetters      int // a blend is longer than this, and is indexed by this many
	maxExtraWords        int // a name with more words added is the name of something else

	legalFormWords int // the longest legal form, counting S.A.R.L. as four
	maxRunWords    int // words that may be run together
	maxWords       int // longer names are compared by spelling alone
	maxNames       int // names of one party that are compared
}{
	stated: 0.99, shortName: 0.99, spelling: 0.97, minUnsure: 0.60,
	doubt: map[string]float64{
		spacing: 0.02, wordForm: 0.03, abbreviation: 0.04, transliteration: 0.04, wordOrder: 0.05, extraNames: 0.05,
		nickname: 0.08, initials: 0.12, typo: 0.14, acronym: 0.14, contained: 0.16, shortForm: 0.16, surnameOnly: 0.24, kindWords: 0.28,
	},
	slipLetters: 4, twoSlipLetters: 6, agreementLetters: 2, loneSlipLetters: 8, loneFirmSlipLetters: 6, lettersPerScriptSlip: 4,
	clippedLetters: 3, acronymLetters: 3, blendKeyLetters: 4, maxExtraWords: 4,
	legalFormWords: 6, maxRunWords: 3, maxWords: 24, maxNames: 16,
}
