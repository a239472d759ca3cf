package migrate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kith/kith/models"
)

// hydrograph reads LongMemory's database. The claims stored with its nodes are
// guesses, so they are left behind and kith reads the text afresh.
type hydrograph struct {
	*database
	emit    emit
	tenants int
	worlds  map[scoped]world
	sources map[scoped]map[string]any // by grounding_ref
}

// scoped is an id, which is unique only within its tenant and user.
type scoped struct{ tenant, user, id string }

func scope(f fields, column string) scoped {
	return scoped{f.peek("tenant_id"), f.peek("user_id"), f.peek(column)}
}

type world struct{ name, parent string }

func readHydrograph(d *database, emit emit) {
	h := hydrograph{database: d, emit: emit, worlds: map[scoped]world{}, sources: map[scoped]map[string]any{}}
	tenants := map[string]bool{}
	h.each("hydro_nodes", func(f fields) { tenants[f.peek("tenant_id")] = true })
	h.tenants = len(tenants)
	h.each("worlds", func(f fields) {
		h.worlds[scope(f, "world_id")] = world{f.peek("name", "world_id"), f.peek("parent_world_id")}
	})
	h.each("grounded_facts", func(f fields) {
		h.sources[scope(f, "fact_ref")] = map[string]any{"id": f.get("source_id"), "kind": f.get("source_kind"), "reliability": f.get("source_reliability")}
	})
	h.entities()

	grounded := map[scoped]bool{}
	h.each("hydro_nodes", func(f fields) {
		grounded[scope(f, "grounding_ref")] = true
		h.node(f)
	})
	h.each("grounded_facts", func(f fields) {
		if !grounded[scope(f, "fact_ref")] {
			emit(warnf("grounded fact %s: left out, as no node refers to it: %.200q", f.peek("fact_ref"), f.peek("statement")))
		}
	})
	h.links()
}

// user keeps two tenants' users of one name apart.
func (h hydrograph) user(f fields) string {
	if h.tenants > 1 {
		return strings.Trim(named(f.peek("tenant_id"))+"/"+named(f.peek("user_id")), "/")
	}
	return named(f.peek("user_id"))
}

func (h hydrograph) entities() {
	aliases := map[scoped][]any{}
	h.each("entity_aliases", func(f fields) {
		id := scope(f, "entity_id")
		aliases[id] = append(aliases[id], f.peek("alias", "normalized_alias"))
	})
	h.each("entities", func(f fields) {
		h.emit(entity{h.user(f), newEntity(f.peek("canonical_name"), f.peek("entity_type"), aliases[scope(f, "entity_id")])})
	})
}

func (h hydrograph) node(f fields) {
	record := map[string]any{
		"id": f.take("node_id"), "user_id": h.user(f), "world": h.path(scope(f, "world_id")),
		"text":     f.peek("content_json.raw", "content_json.canonical", "node_json.content.raw"),
		"metadata": f.get("node_json.metadata"), "created_by": f.get("node_json.provenance.created_by"),
		"sector": strongestFacet(fieldsOf(f.get("facets_json"))),
	}
	if source, ok := h.sources[scope(f, "grounding_ref")]; ok {
		record["source"] = source
	}
	if f.peek("valid_to") == "" {
		f.set("valid_to", f.take("superseded_at"))
	}
	if f.peek("observed_at") == "" {
		f.set("observed_at", f.peek("recorded_at"))
	}
	f.drop("content_json", "facets_json", "node_json", "content_hash", "world_id", "parent_world_id")
	for key, v := range record {
		f.set(key, v)
	}
	h.emit(draft{fields: f})
}

// path names a world by its line of parents: Memory/home.
func (h hydrograph) path(id scoped) string {
	var names, seen []string
	for id.id != "" && !slices.Contains(seen, id.id) {
		w, ok := h.worlds[id]
		if !ok {
			w.name = id.id
		}
		names, seen = append(names, strings.ReplaceAll(w.name, "/", "-")), append(seen, id.id)
		id.id = w.parent
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

func strongestFacet(facets fields) (strongest string) {
	most := -1.0
	for _, kind := range []models.Kind{models.Semantic, models.Episodic, models.Procedural, models.Emotional, models.Reflective} {
		weight, _ := strconv.ParseFloat(facets.peek(string(kind)+".weight"), 64)
		if facets.get(string(kind)) != nil && weight > most {
			strongest, most = string(kind), weight
		}
	}
	return strongest
}

// links reads the edges and the open contradictions. One that was resolved must not be opened again.
func (h hydrograph) links() {
	listed := map[[3]string]bool{}
	h.each("contradictions", func(f fields) {
		l := link{id: f.peek("contradiction_id"), user: h.user(f), from: f.peek("node_a"), to: f.peek("node_b"), kind: models.Contradicts}
		listed[[3]string{l.user, min(l.from, l.to), max(l.from, l.to)}] = true
		if resolved, _ := f.flag("resolved"); !resolved {
			h.emit(l)
		}
	})
	h.each("hydro_edges", func(f fields) {
		l := linkOf(f)
		l.user = h.user(f)
		if l.kind != models.Contradicts || !listed[[3]string{l.user, min(l.from, l.to), max(l.from, l.to)}] {
			h.emit(l)
		}
	})
}
