// What is true now
// Each fact is one edge between two entities. It holds if the clock is inside its interval.
MATCH (p:Project {name: $project})
MATCH (s:Entity {project: p.id})-[f]->(o:Entity)
WHERE s.id IS NOT NULL AND f.retracted IS NULL
  AND f.valid_from <= datetime() AND (f.valid_to IS NULL OR f.valid_to > datetime())
RETURN s, f, o LIMIT 100
