// name: association.get
UNWIND $pairs AS pair
MATCH (a:Entity {project: $project, id: pair[0]}), (b:Entity {project: $project, id: pair[1]})
WITH pair, a, b SKIP 0
MATCH (a)-[r:CO_OCCURS]->(b)
RETURN r {.weight, .touched_at, a: pair[0], b: pair[1]}

// name: association.put
// A row with no weight removes its edge.
UNWIND $rows AS row
MATCH (a:Entity {project: $project, id: row.a}), (b:Entity {project: $project, id: row.b})
CALL (row, a, b) {
  WITH row, a, b WHERE row.weight IS NULL
  MATCH (a)-[r:CO_OCCURS]->(b)
  DELETE r
}
WITH row, a, b WHERE row.weight IS NOT NULL
MERGE (a)-[r:CO_OCCURS]->(b)
SET r.rank = row.rank, r.weight = row.weight, r.touched_at = row.touched_at

// name: association.strongest
UNWIND $ids AS id
MATCH (e:Entity {project: $project, id: id})
CALL (e) {
  MATCH (e)-[r:CO_OCCURS]-()
  WITH r, r.rank AS rank WHERE rank >= $floor
  RETURN r ORDER BY rank DESC LIMIT $each
}
RETURN r {.weight, .touched_at, a: id, b: CASE WHEN startNode(r) = e THEN endNode(r).id ELSE startNode(r).id END}

// name: association.all
MATCH (a:Entity {project: $project}) WHERE a.id IS NOT NULL
MATCH (a)-[r:CO_OCCURS]->(b)
RETURN r {.weight, .touched_at, .rank, a: a.id, b: b.id}

// name: occasion.of
// The memories, and the reinforcements that any of them was part of.
UNWIND $ids AS id
MATCH (m:Memory {project: $project, id: id})
CALL (m) {
  RETURN m {.id, .mentions, .observed_at, .recorded_at} AS occasion
  UNION ALL
  MATCH (m)<-[:REINFORCED]-(a)
  RETURN a {.id, .at, together: COLLECT { MATCH (a)-[r:REINFORCED]->(each) RETURN each {.id, .mentions} ORDER BY r.place }} AS occasion
}
RETURN DISTINCT occasion
