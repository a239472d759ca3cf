// Package cypher holds every query that kith runs, as named text. In the
// .cypher files beside it, a line "// name: x" starts the query x. Users' text
// reaches a query only as a parameter. The package serves kith alone.
//
// A node loses its project before it is deleted. Otherwise, if the same
// transaction has changed it, Neo4j's composite indexes still return it there.
package cypher

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.cypher
var files embed.FS

// Queries returns the queries by name. Each pattern [f:FACT] in them matches
// the given relationship types, which must be plain identifiers.
func Queries(factTypes []string) map[string]string {
	anyFact := strings.NewReplacer(":FACT]", ":`"+strings.Join(factTypes, "`|`")+"`]")
	queries := map[string]string{}
	paths, _ := fs.Glob(files, "*.cypher") // embedded files cannot fail to be read
	for _, path := range paths {
		content, _ := files.ReadFile(path)
		for _, section := range strings.Split("\n"+string(content), "\n// name: ")[1:] {
			name, text, _ := strings.Cut(section, "\n")
			queries[name] = anyFact.Replace(strings.TrimSpace(text))
		}
	}
	return queries
}
