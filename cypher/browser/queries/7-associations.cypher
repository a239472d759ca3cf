// The strongest associations
// Entities that are named together often and lately. Sorting by rank allows for the decay of their weights.
MATCH (p:Project {name: $project})
MATCH (a:Entity {project: p.id})-[r:CO_OCCURS]->(b:Entity) WHERE a.id IS NOT NULL
RETURN a, r, b ORDER BY r.rank DESC LIMIT 25
