// Package models holds kith's domain types as its API shows them, its error
// codes, its limits and the ontology. It does no I/O.
//
// With package client it is the Go API that kith offers to users: a program
// written against it keeps compiling and working in later releases.
package models
