package models_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kith/kith/models"
)

func loadOntology(t *testing.T, overlays ...string) *models.Ontology {
	t.Helper()
	var docs [][]byte
	for _, overlay := range overlays {
		docs = append(docs, []byte(overlay))
	}
	o, err := models.LoadOntology(docs...)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestBuiltInPredicates(t *testing.T) {
	o := loadOntology(t)
	for cardinality, names := range map[models.Cardinality]string{
		models.One:   "works_at lives_in has_role reports_to partner_of located_in phone email",
		models.Fixed: "born_in birthday",
		models.Many:  "from studies_at parent_of sibling_of friend_of has_pet owns likes dislikes prefers_tool part_of works_on speaks allergic_to",
	} {
		for name := range strings.FieldsSeq(names) {
			if p := o.Predicate(name); !p.InOntology || p.Cardinality != cardinality {
				t.Errorf("%s is %+v, want it %s", name, p, cardinality)
			}
		}
	}
	if o.Predicate("likes").Opposite != "dislikes" || o.Predicate("dislikes").Opposite != "likes" {
		t.Error("likes and dislikes are not each other's opposite")
	}
}

func TestPredicatesIgnoreSpelling(t *testing.T) {
	o := loadOntology(t)
	for _, name := range []string{"works_at", "WorksAt", "worksAt", "works at", "WORKS_AT", " works-at ", "Employer"} {
		if got := o.Predicate(name).Name; got != "works_at" {
			t.Errorf("%q is %q", name, got)
		}
	}
	if p := o.Predicate("Capital Of"); p.Name != "capital_of" || p.InOntology || p.Cardinality != models.Many {
		t.Errorf("an unknown predicate is %+v", p)
	}
}

func TestAnOverlayAddsToListsAndReplacesValues(t *testing.T) {
	base := loadOntology(t).Predicate("works_at")
	o := loadOntology(t, "predicates: {WorksAt: {cardinality: fixed, cues: [Gig, work], triggers: {states: [toils at]}}}",
		"predicates: {works_at: {cardinality: Many}, manager: {}}")
	p := o.Predicate("works_at")
	if p.Cardinality != models.Many || !slices.Equal(p.Object, base.Object) || !slices.Equal(p.Cues, append(base.Cues, "gig")) {
		t.Errorf("works_at is %s, of %v, with cues %v", p.Cardinality, p.Object, p.Cues)
	}
	if !slices.Equal(p.Triggers["states"], append(base.Triggers["states"], "toils at")) || !slices.Equal(p.Triggers["ends"], base.Triggers["ends"]) {
		t.Errorf("its triggers are %v", p.Triggers)
	}
	if got := o.Predicate("manager").Name; got != "manager" {
		t.Errorf("a user's own predicate gave way to the built-in alias of %s", got)
	}
}

func TestAnOverlayAsPeopleSaveIt(t *testing.T) {
	for _, overlay := range []string{
		"\ufeffpredicates:\r\n\r\n  Banks With:\r\n    cardinality: ONE\r\n",
		"# mine\n---\npredicates:\n  banks_with: {cardinality: one}\nkin:\n",
		"kin: {}\n---\npredicates:\n  banks_with: {cardinality: one}\n",
	} {
		if p := loadOntology(t, "", "# nothing yet\n", overlay).Predicate("banks_with"); p.Cardinality != models.One {
			t.Errorf("%q gives %+v", overlay, p)
		}
	}
}

func TestKinInherit(t *testing.T) {
	o := loadOntology(t, "kin: {Foster Mother: {is: Mother, words: [Foster Mum]}, ward: {predicate: ParentOf, direction: OUT, gender: Female}}")
	k, ok := o.Kin("foster mum")
	if !ok || k.Name != "foster mother" || k.Predicate != "parent_of" || k.Direction != models.In || k.Gender != "female" {
		t.Errorf("got %+v", k)
	}
	if !o.KinIs("foster mother", "parent") || o.KinIs("parent", "mother") || o.KinIs("mother", "father") {
		t.Error("KinIs does not follow `is` upwards only")
	}
	if k, _ := o.Kin("ward"); k.Direction != models.Out || k.Gender != "female" {
		t.Errorf("got %+v", k)
	}
}

func TestABadOverlayIsRefusedWithItsCause(t *testing.T) {
	for overlay, cause := range map[string]string{
		"predicates: [a, b]":                                  "line 1",
		"predicates:\n\ta: {}":                                "line 2",
		"predicate: {}":                                       "field predicate not found",
		"predicates: {a: {cardinalty: one}}":                  "field cardinalty not found",
		"predicates: {a: {cardinality: two}}":                 "write one, many or fixed",
		"predicates: {a_b: {}, A B: {}}":                      "a_b twice",
		"predicates: {mentions: {}}":                          `"mentions" cannot name a predicate`,
		"predicates: {größe: {}}":                             "cannot name a predicate",
		"predicates: {a: {opposite: b}}":                      "the opposite of a",
		"predicates: {a: {opposite: a}}":                      "the opposite of a",
		"predicates: {a: {opposite: likes}}":                  "has no other opposite",
		"predicates: {a: {aliases: [employer]}}":              "alias of both a and works_at",
		"kin: {guru: {}}":                                     "kin guru needs a predicate",
		"kin: {guru: {predicate: likes, direction: up}}":      "direction out or in",
		"kin: {guru: {predicate: likes, gender: f}}":          "write female or male",
		"kin: {guru: {is: sage}}":                             `is a "sage"`,
		"kin: {a: {is: b}, b: {is: a}}":                       "leads back to it",
		"kin: {guru: {predicate: likes, paths: [[teacher]]}}": `names "teacher"`,
	} {
		if _, err := models.LoadOntology([]byte(overlay)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error with %q", overlay, err, cause)
		}
	}
}
