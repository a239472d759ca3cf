// name: claim.add
UNWIND $rows AS row
MATCH (m:Memory {project: $project, id: row.memory}),
      (s:Instance {project: $project, id: row.subject}),
      (o:Instance {project: $project, id: row.object})
CREATE (m)-[:ASSERTS]->(c:Claim)-[:SUBJECT]->(s), (c)-[:OBJECT]->(o)
SET c = row, c.project = $project

// name: claim.amend
UNWIND $rows AS row
MATCH (c:Claim {project: $project, id: row.id}),
      (s:Instance {project: $project, id: row.subject}),
      (o:Instance {project: $project, id: row.object})
CALL (c) { MATCH (c)-[old:SUBJECT|OBJECT]->() DELETE old }
CREATE (s)<-[:SUBJECT]-(c)-[:OBJECT]->(o)
SET c = row, c.project = $project

// name: claim.select
// Every way of choosing claims, so that each comes with its memory's backing in one shape.
CALL () {
  UNWIND $subjects AS slot
  MATCH (c:Claim {project: $project, predicate: slot.predicate, subject: slot.subject})
  USING INDEX c:Claim(project, predicate, subject, at) WHERE c.at IS NOT NULL
  RETURN c
  UNION
  UNWIND $objects AS slot
  MATCH (c:Claim {project: $project, predicate: slot.predicate, object: slot.object})
  USING INDEX c:Claim(project, predicate, object, at) WHERE c.at IS NOT NULL
  RETURN c
  UNION
  UNWIND $pairs AS slot
  MATCH (c:Claim {project: $project, subject: slot.subject, object: slot.object})
  USING INDEX c:Claim(project, subject, object, at) WHERE c.at IS NOT NULL AND c.predicate = slot.predicate
  RETURN c
  UNION
  UNWIND $predicates AS predicate
  MATCH (c:Claim {project: $project, predicate: predicate})
  USING INDEX c:Claim(project, predicate, subject, at) WHERE c.subject IS NOT NULL AND c.at IS NOT NULL
  RETURN c
  UNION
  UNWIND $memories AS id
  MATCH (:Memory {project: $project, id: id})-[:ASSERTS]->(c)
  RETURN c
  UNION
  UNWIND $instances AS id
  MATCH (:Instance {project: $project, id: id})<-[:SUBJECT|OBJECT]-(c)
  RETURN c
  UNION
  UNWIND $ids AS id
  MATCH (c:Claim {project: $project, id: id})
  RETURN c
  UNION
  UNWIND $everything AS _
  MATCH (c:Claim {project: $project}) USING INDEX c:Claim(project, seq) WHERE c.seq > 0
  RETURN c
}
WITH c LIMIT $limit
MATCH (m)-[:ASSERTS]->(c)
RETURN c {.*, backing: m {
  .role, .authoritative, .recorded_at, .valid_to, weight: m.reinforced, touched_at: m.reinforced_at,
  superseded_at: COLLECT { MATCH (m)<-[:SUPERSEDES]-(newer) RETURN newer.observed_at ORDER BY newer.observed_at LIMIT 1 }[0]
}}

// name: claim.later
// The slots that hold a claim, from before this write, that sorts after the given times.
CALL () {
  UNWIND $subjects AS slot
  MATCH (c:Claim {project: $project, predicate: slot.predicate, subject: slot.subject})
  USING INDEX c:Claim(project, predicate, subject, at) WHERE c.at >= slot.at
  RETURN slot, c
  UNION ALL
  UNWIND $objects AS slot
  MATCH (c:Claim {project: $project, predicate: slot.predicate, object: slot.object})
  USING INDEX c:Claim(project, predicate, object, at) WHERE c.at >= slot.at
  RETURN slot, c
  UNION ALL
  UNWIND $pairs AS slot
  MATCH (c:Claim {project: $project, subject: slot.subject, object: slot.object})
  USING INDEX c:Claim(project, subject, object, at) WHERE c.at >= slot.at AND c.predicate = slot.predicate
  RETURN slot, c
}
WITH slot, c WHERE c.seq < $first AND (c.at > slot.at OR c.observed_at > slot.observed_at)
RETURN DISTINCT {place: slot.place}

// name: claim.edges
MATCH (c:Claim {project: $project}) USING INDEX c:Claim(project, seq) WHERE c.seq > 0
MATCH (c)-[r:SUPERSEDES|CONTRADICTS]->(older)
RETURN {from: c.id, type: type(r), to: older.id}

// name: claim.unlink
MATCH (c:Claim {project: $project}) USING INDEX c:Claim(project, seq) WHERE c.seq > 0
MATCH (c)-[r:SUPERSEDES|CONTRADICTS]->()
DELETE r

// name: predicate.put
UNWIND $rows AS row
MERGE (p:Predicate {project: $project, id: row.id})
SET p = row, p.project = $project, p.version = $version

// name: predicate.prune
UNWIND $ids AS id
MATCH (p:Predicate {project: $project, id: id})
WHERE NOT EXISTS {
  MATCH (c:Claim {project: $project, predicate: p.name})
  USING INDEX c:Claim(project, predicate, subject, at) WHERE c.subject IS NOT NULL AND c.at IS NOT NULL
}
REMOVE p.project
DELETE p
RETURN {id: id}
