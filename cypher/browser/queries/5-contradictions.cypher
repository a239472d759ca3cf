// Contradictions
// Claims that cannot both hold, or could not at the time, and memories that a caller linked as contradicting.
MATCH (p:Project {name: $project})
MATCH dispute = (a)-[r:CONTRADICTS {project: p.id}]->(b) WHERE r.seq > 0
WITH dispute, a, b ORDER BY r.seq DESC LIMIT 10
OPTIONAL MATCH one = (:Memory)-[:ASSERTS]->(a)-[:OBJECT]->(:Instance)
OPTIONAL MATCH other = (:Memory)-[:ASSERTS]->(b)-[:OBJECT]->(:Instance)
RETURN dispute, one, other
