// Merges and their evidence
// Applied and pending merges, with the two instances, the entities that they are in now, and the memories behind each.
MATCH (p:Project {name: $project})
MATCH (c:MergeCandidate {project: p.id}) WHERE c.status IN ['applied', 'pending'] AND c.seq > 0
WITH c ORDER BY c.seq DESC LIMIT 10
MATCH side = (c)-[:SOURCE|TARGET]->(:Instance)-[:INSTANCE_OF]->(:Entity)
OPTIONAL MATCH evidence = (c)-[:EVIDENCE]->(:Memory)
RETURN c, collect(DISTINCT side) AS sides, collect(DISTINCT evidence)[..10] AS evidence
