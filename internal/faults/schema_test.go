//go:build unix

package faults

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/kith/kith/migrate/schema"
)

// shape describes a database's indexes, and how much it holds.
func shape(t *testing.T) string {
	return cypher(t, "SHOW INDEXES YIELD name, state, owningConstraint RETURN * ORDER BY name") + cypher(t, "MATCH (n) RETURN count(n)")
}

func TestSchemaStepsAreSafeToRunAgain(t *testing.T) {
	store := openStore(t)
	must(schema.Apply(t.Context(), store))
	whole := shape(t)
	if again := must(schema.Apply(t.Context(), store)); len(again) > 0 {
		t.Errorf("ran again: %+v", again)
	}

	// Every step is left as a crash would leave it: run in part or whole, and not recorded.
	cypher(t, "MATCH (s:SchemaStep) DELETE s")
	cypher(t, "DROP INDEX claim_pair")
	cypher(t, "DROP CONSTRAINT job_id")
	damaged := shape(t)
	if plan := kith(t, "schema", "apply", "--dry-run"); !strings.Contains(plan, "CREATE INDEX claim_pair") || shape(t) != damaged {
		t.Errorf("a dry run should print the statements and run none:\n%s", plan)
	}

	var replicas errgroup.Group
	for range 3 {
		replicas.Go(func() error {
			_, err := schema.Apply(t.Context(), store)
			return err
		})
	}
	check(t, replicas.Wait())
	if got := shape(t); got != whole {
		t.Errorf("got\n%swant\n%s", got, whole)
	}
}

func TestANewerSchemaIsRefusedUntouched(t *testing.T) {
	store := openStore(t)
	must(schema.Apply(t.Context(), store))
	cypher(t, "MATCH (s:SchemaStep {number: 2}) SET s.number = 999") // so step 2 is pending too, and must stay so
	t.Cleanup(func() { cypher(t, "MATCH (s:SchemaStep {number: 999}) SET s.number = 2") })
	before := shape(t)

	for _, args := range [][]string{{"serve"}, {"schema", "apply"}, {"keys", "create", "late"}} {
		if out, err := command(t, args...).CombinedOutput(); err == nil || !strings.Contains(string(out), "install a newer kith") {
			t.Errorf("kith %s: got %v\n%s", args[0], err, out)
		}
	}
	if after := shape(t); after != before {
		t.Errorf("got\n%swant\n%s", after, before)
	}
}
