// name: fact.slots
// The facts in each slot: all, or those not closed by the slot's time.
CALL () {
  UNWIND $subjects AS slot
  MATCH (:Entity {project: $project, id: slot.subject})-[f:FACT]->()
  RETURN slot, f
  UNION ALL
  UNWIND $objects AS slot
  MATCH (:Entity {project: $project, id: slot.object})<-[f:FACT]-()
  RETURN slot, f
  UNION ALL
  UNWIND $pairs AS slot
  MATCH (s:Entity {project: $project, id: slot.subject}), (o:Entity {project: $project, id: slot.object})
  WITH slot, s, o SKIP 0
  MATCH (s)-[f:FACT]->(o)
  RETURN slot, f
}
WITH slot, f
WHERE (slot.at IS NULL OR (f.valid_to IS NULL OR f.valid_to > slot.at) AND f.retracted IS NULL) AND f.predicate = slot.predicate
RETURN {place: slot.place, edge: f}

// name: fact.write
CALL () {
  UNWIND $unlink AS id
  MATCH (c:Claim {project: $project, id: id})
  CALL (c) { MATCH (c)<-[r:SUPERSEDES]-() DELETE r }
  CALL (c) { MATCH (c)-[r:CONTRADICTS]->() DELETE r }
}
CALL () {
  UNWIND $remove AS edge
  MATCH ()-[f]->() WHERE elementId(f) = edge
  DELETE f
}
CALL () {
  UNWIND $update AS row
  MATCH ()-[f]->() WHERE elementId(f) = row.edge
  SET f = row.fact
}
CALL () {
  UNWIND $create AS row
  MATCH (s:Entity {project: $project, id: row.fact.subject}), (o:Entity {project: $project, id: row.fact.object})
  CREATE (s)-[f:$(row.type)]->(o)
  SET f = row.fact
}
CALL () {
  UNWIND $link AS row
  MATCH (a:Claim {project: $project, id: row.from}), (b:Claim {project: $project, id: row.to})
  CREATE (a)-[:$(row.type) {project: $project, seq: row.seq}]->(b)
}
CALL () {
  UNWIND $assign AS row
  MATCH (c:Claim {project: $project, id: row.claim})
  SET c.fact = row.fact
}

// name: fact.expand
// The strongest few facts of each entity, for each predicate and direction, holding or not.
// Reading properties is what costs at a hub, so edges are grouped by type, and only a shortlist is read in full.
UNWIND $ids AS id
MATCH (e:Entity {project: $project, id: id})
CALL (e) {
  MATCH (e)-[f:FACT]->() RETURN CASE type(f) WHEN 'RELATED_TO' THEN f.predicate ELSE type(f) END AS way, collect(f) AS edges
  UNION ALL
  MATCH (e)<-[f:FACT]-() RETURN CASE type(f) WHEN 'RELATED_TO' THEN f.predicate ELSE type(f) END AS way, collect(f) AS edges
}
WITH edges WHERE $predicates IS NULL OR edges[0].predicate IN $predicates
CALL (edges) {
  UNWIND CASE WHEN $ranked AND size(edges) > $shortlist
    THEN COLLECT { UNWIND edges AS each RETURN each ORDER BY each.rank DESC LIMIT $shortlist } ELSE edges END AS f
  WITH f, f.retracted IS NULL AND f.valid_from <= $at AND (f.valid_to IS NULL OR f.valid_to > $at) AS holds WHERE holds OR $history
  WITH f, holds LIMIT $shortlist
  WITH f, holds ORDER BY f.rank DESC
  RETURN holds, collect(f)[..$each] AS strongest
}
UNWIND range(0, size(strongest) - 1) AS place
WITH strongest[place] AS f ORDER BY place, f.rank DESC LIMIT $limit
RETURN {edge: f}

// name: fact.between
UNWIND $pairs AS pair
MATCH (a:Entity {project: $project, id: pair[0]}), (b:Entity {project: $project, id: pair[1]})
WITH a, b SKIP 0
MATCH (a)-[f:FACT]-(b)
RETURN DISTINCT {edge: f} LIMIT $limit

// name: fact.of
UNWIND $ids AS id
MATCH (:Entity {project: $project, id: id})-[f:FACT]-()
WHERE f.seq > $after AND ($predicate IS NULL OR f.predicate = $predicate) AND ($open_at IS NULL OR f.valid_to IS NULL OR f.valid_to > $open_at)
WITH DISTINCT f ORDER BY f.seq LIMIT $limit
RETURN {edge: f}

// name: fact.list
// A fact has the number and the id of its first claim.
MATCH (c:Claim {project: $project}) USING INDEX c:Claim(project, seq)
WHERE c.seq > $after AND c.fact = 'f' + substring(c.id, 1) AND ($predicate IS NULL OR c.predicate = $predicate)
WITH c ORDER BY c.project, c.seq LIMIT $limit
MATCH (c)-[:SUBJECT]->()-[:INSTANCE_OF]->(s), (c)-[:OBJECT]->()-[:INSTANCE_OF]->(o)
WITH c, s, o SKIP 0
MATCH (s)-[f:FACT]->(o) WHERE f.id = c.fact
RETURN {edge: f} ORDER BY f.seq

// name: fact.claimed
UNWIND $claims AS id
MATCH (c:Claim {project: $project, id: id})-[:SUBJECT]->()-[:INSTANCE_OF]->(s), (c)-[:OBJECT]->()-[:INSTANCE_OF]->(o)
WITH c, s, o SKIP 0
MATCH (s)-[f:FACT]-(o) WHERE f.id = c.fact
RETURN DISTINCT {edge: f}

// name: fact.all
// Reads the ends and the type off the edge itself, so that the doctor sees what Browser would.
MATCH (s:Entity {project: $project}) WHERE s.id IS NOT NULL
MATCH (s)-[f:FACT]->(o)
RETURN {edge: f, subject: s.id, object: o.id}

// name: contradiction.list
MATCH (a)-[r:CONTRADICTS {project: $project}]->(b) USING INDEX r:CONTRADICTS(project, seq) WHERE r.seq > $after
WITH r.seq AS seq, a, collect(b) AS others ORDER BY seq LIMIT $limit
RETURN {
  seq: seq,
  claims: [n IN [a] + others WHERE n:Claim | n.id],
  memories: [n IN [a] + others | coalesce(n.memory, n.id)]
}
