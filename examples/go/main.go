// This example tells kith three things, one of which changes another, and asks
// a question that needs two of them.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/kith/kith/client"
	"github.com/kith/kith/models"
)

func main() {
	ctx := context.Background()
	kith := client.New(cmp.Or(os.Getenv("KITH_URL"), "http://127.0.0.1:7411"), client.WithAPIKey(os.Getenv("KITH_API_KEY")))
	project := kith.Project(cmp.Or(os.Getenv("KITH_PROJECT"), "example-go"))

	_, err := project.Remember(ctx,
		models.NewMemory{Text: "My sister Maya lives in Leeds.", ObservedAt: "2024-01-10"},
		models.NewMemory{Text: "Maya works at Northwind.", ObservedAt: "2024-02-03"},
		models.NewMemory{Text: "Maya moved to Lisbon.", ObservedAt: "2024-09-21"},
	)
	if err != nil {
		log.Fatal(err)
	}

	reply, err := project.Ask(ctx, models.Question{Question: "Where does my sister live?"})
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range reply.Answers {
		fmt.Println(answer.Entity.Name)
		for _, fact := range answer.Path {
			fmt.Println(" ", fact.Subject.Name, fact.Predicate, fact.Object.Name)
		}
	}
}
