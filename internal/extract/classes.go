package extract

// The lists that the passes rely on. Each is described where it is defined, in words/.
var (
	// Grammar.
	article, definite, quantifier, demonstrative = list("article"), list("definite"), list("quantifier"), list("demonstrative")
	preposition, conjunction, pronoun, wh        = list("preposition"), list("conjunction"), list("pronoun"), list("wh")
	and, of, to, relativizer                     = list("and"), list("of"), list("to"), list("relativizer")
	adverb, filler, greeting, adjective          = list("adverb"), list("filler"), list("greeting"), list("adjective")
	plural, numeral, predicative                 = list("plural"), list("numeral"), list("predicative")

	// Pronouns.
	firstPerson, secondPerson, theUser, nominative = list("first_person"), list("second_person"), list("the_user"), list("nominative")
	he, she, it, they, there, her                  = list("he"), list("she"), list("it"), list("they"), list("there"), list("her")

	// Verbs and what stands before them.
	verbBase, verbS, verbIng, verbPast, verbDone = list("verb_base"), list("verb_s"), list("verb_ing"), list("verb_past"), list("verb_done")
	be, was, have, do, did, modal                = list("be"), list("was"), list("have"), list("do"), list("did"), list("modal")
	will, usedTo, begin, cease                   = list("will"), list("used_to"), list("begin"), list("cease")
	negation, noLonger, anymore, also, always    = list("negation"), list("no_longer"), list("anymore"), list("also"), list("always")
	nowadays, lightVerb, factive, terse          = list("nowadays"), list("light_verb"), list("factive"), list("terse")

	// Mood.
	condition, doubt, staging, fiction, retraction = list("condition"), list("doubt"), list("staging"), list("fiction"), list("retraction")
	resume, bygone, passing, tag                   = list("resume"), list("bygone"), list("passing"), list("tag")

	// Names.
	male, female, given, title, particle   = list("male"), list("female"), list("given"), list("title"), list("particle")
	place, organization, tool, brand       = list("place"), list("organization"), list("tool"), list("brand")
	placeWord, organizationWord, groupWord = list("place_word"), list("organization_word"), list("group_word")
	nationality, notName, vicinity, naming = list("nationality"), list("not_name"), list("vicinity"), list("naming")

	// Nouns and their modifiers.
	kinWord, kinModifier, former, provider = list("kin"), list("kin_modifier"), list("former"), list("provider")
	role, field, someone, workplace        = list("role"), list("field"), list("someone"), list("workplace")
	vague, attribute, favorite, notValue   = list("vague"), list("attribute"), list("favorite"), list("not_value")
	padding, unreal, praise, occasion      = list("padding"), list("unreal"), list("praise"), list("occasion")
	acquire, newborn, familiar, phoning    = list("acquire"), list("newborn"), list("familiar"), list("phoning")

	or, coordinator, stative, motion              = list("or"), list("coordinator"), list("stative"), list("motion")
	teamWord, animal, pastime, colour, possession = list("team_word"), list("animal"), list("pastime"), list("colour"), list("possession")

	campus    = list("campus")
	habitual  = list("habitual")
	venue     = list("venue")
	nounStop  = list("noun_stop")
	loss      = list("loss")
	vagueVerb = list("vague_verb")

	// Dates, and the lists that only the scanner's own tokens are in.
	month, weekday, season, unit, nearDay = list("month"), list("weekday"), list("season"), list("unit"), list("near_day")
	shift, ago, during, since, until      = list("shift"), list("ago"), list("during"), list("since"), list("until")
	lasting, hence, roughly               = list("lasting"), list("hence"), list("roughly")
	dateList, phoneList, emailList        = list("date"), list("phone"), list("email")
)
