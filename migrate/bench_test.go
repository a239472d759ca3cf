package migrate

import (
	"fmt"
	"strings"
	"testing"
)

// history writes n records of five users, out of order, in which people move and change jobs.
func history(t testing.TB, n int) (path string) {
	t.Helper()
	var (
		given    = strings.Fields("Ana Ben Cara Dev Eli Fay Gus Hana Ivo Kai Lena Milo Nia")
		family   = strings.Fields("Varga Reyl Okafor Lindqvist Tanaka Moreau Castillo")
		places   = strings.Fields("Leeds Porto Oslo Berlin Lisbon")
		firms    = strings.Fields("Brellix Zebrafin Orla")
		lines    strings.Builder
		sayings  = []string{"%[1]s moved to %[2]s.", "%[1]s works at %[3]s.", "We talked to %[1]s about ticket %[4]d.", "Invoice %[4]d was paid late."}
		template = `{"id":"r%d","user_id":"u%d","created_at":%d,"salience":0.4,"text":%q}` + "\n"
	)
	for i := range n {
		said := fmt.Sprintf(sayings[i%len(sayings)], given[i%len(given)]+" "+family[i%len(family)], places[i/7%len(places)], firms[i/11%len(firms)], i)
		fmt.Fprintf(&lines, template, i, i%5, 1_600_000_000+i*7919%1_000_003, said)
	}
	return save(t, lines.String())
}

const benchmarkRecords = 100_000

func BenchmarkRead(b *testing.B) {
	path := history(b, benchmarkRecords)
	for b.Loop() {
		if err := must(Read(b.Context(), Options{From: path, To: "p"})).Close(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*benchmarkRecords)/b.Elapsed().Seconds(), "records/s")
}
