// Package migrate brings memory into kith from other systems' files, from
// kith's own export and from notes. It serves kith alone.
//
// A migration flows one way. A reader (read_*.go) turns its format into items
// that use one vocabulary; the cleaner judges each record alone; the spool, a
// database on disk, puts them in time order and collapses duplicates; the mapper
// makes memories of them; the writer sends those through the public client; and
// three closing checks read the destination back. The whole source is read
// before anything is written, and the same source always gives the same ids,
// which is all that resuming needs.
package migrate
