# kith's ontology. A file named by the `ontology` setting is merged over this
# one; docs/ontology.md describes every field.

predicates:
  works_at:
    cardinality: one
    subject: [person]
    object: [organization]
    aliases: [employer, employed_by, employed_at, works_for]
    cues: [work, employer, company, employed, workplace, firm]
    inverse_cues: [employee, employ, staff]
  lives_in:
    cardinality: one
    subject: [person]
    object: [place]
    aliases: [resides_in, residence, lives_at]
    cues: [live, reside, home, based, move, residence, hometown]
    inverse_cues: [resident]
  has_role:
    cardinality: one
    subject: [person]
    object: [concept]
    aliases: [occupation, job_title, works_as, role]
    cues: [job, occupation, profession, role, title, career, do for a living, do for work, work as]
  reports_to:
    cardinality: one
    subject: [person]
    object: [person]
    aliases: [manager, boss, managed_by]
    cues: [report, manager, boss, supervisor]
    inverse_cues: [manage, supervise, direct report]
  partner_of:
    cardinality: one
    subject: [person]
    object: [person]
    symmetric: true
    aliases: [spouse, spouse_of, married_to, partner]
    cues: [partner, spouse, married, marry, dating, engaged, other half]
  located_in:
    cardinality: one
    subject: [organization, place, project, tool, concept]
    object: [place]
    aliases: [headquarters, headquartered_in]
    cues: [located, based, headquarters, headquartered, location, situated]
  born_in:
    cardinality: fixed
    subject: [person]
    object: [place]
    aliases: [birthplace]
    cues: [born, birthplace, place of birth]
  birthday:
    cardinality: fixed
    object: [value]
    aliases: [date_of_birth, born_on]
    cues: [birthday, born, date of birth]
  phone:
    cardinality: one
    object: [value]
    aliases: [phone_number]
    cues: [phone, phone number, mobile, telephone, number]
  email:
    cardinality: one
    object: [value]
    aliases: [email_address]
    cues: [email, email address]
  from:
    subject: [person]
    object: [place]
    aliases: [comes_from, is_from]
    cues: [from, originally, grow up, hometown]
  studies_at:
    subject: [person]
    object: [organization]
    aliases: [student_at]
    cues: [study, school, university, college, attend, educated]
    inverse_cues: [student]
  parent_of:
    subject: [person]
    object: [person]
    cues: [child]
    inverse_cues: [parent]
  sibling_of:
    subject: [person]
    object: [person]
    symmetric: true
    aliases: [sibling]
    cues: [sibling]
  friend_of:
    subject: [person]
    object: [person]
    symmetric: true
    aliases: [friend, friends_with]
    cues: [friend]
  colleague_of:
    subject: [person]
    object: [person]
    symmetric: true
    aliases: [colleague, works_with]
    cues: [colleague, work with]
  neighbor_of:
    subject: [person]
    object: [person]
    symmetric: true
    aliases: [neighbour_of]
    cues: [neighbor]
  relative_of:
    subject: [person]
    object: [person]
    symmetric: true
    cues: [relative, family]
  has_pet:
    subject: [person]
    object: [pet]
    aliases: [pet]
    cues: [pet, dog, cat, animal]
  owns:
    cues: [own, have, buy, drive, car]
    inverse_cues: [owner]
  likes:
    opposite: dislikes
    aliases: [loves, enjoys]
    cues: [like, love, enjoy, into, fan, hobby, interest]
  dislikes:
    aliases: [hates]
    cues: [dislike, hate, detest]
  prefers_tool:
    object: [tool]
    cues: [prefer, use, tool]
  part_of:
    aliases: [member_of]
    cues: [part, member, belong, team]
    inverse_cues: [member, contain]
  works_on:
    object: [project, tool, concept]
    cues: [work on, project, build]
  speaks:
    subject: [person]
    object: [concept]
    cues: [speak, language, fluent]
  allergic_to:
    object: [concept]
    cues: [allergic, allergy]

kin:
  parent: {predicate: parent_of, direction: in, words: [parents, folks]}
  mother: {is: parent, gender: female, words: [mum, mom, mama, mam, mummy, mommy]}
  father: {is: parent, gender: male, words: [dad, papa, daddy]}
  child: {predicate: parent_of, words: [children, kid, kids, baby, offspring, toddler]}
  daughter: {is: child, gender: female, words: [daughters]}
  son: {is: child, gender: male, words: [sons]}
  sibling: {predicate: sibling_of, words: [siblings, twin]}
  sister: {is: sibling, gender: female, words: [sisters, sis]}
  brother: {is: sibling, gender: male, words: [brothers, bro]}
  partner: {predicate: partner_of, words: [spouse, other half, significant other]}
  wife: {is: partner, gender: female}
  husband: {is: partner, gender: male, words: [hubby]}
  girlfriend: {is: partner, gender: female, words: [gf, fiancee]}
  boyfriend: {is: partner, gender: male, words: [bf, fiance]}
  manager: {predicate: reports_to, words: [boss, supervisor, line manager]}
  friend: {predicate: friend_of, several: true, words: [friends, buddy, pal, mate]}
  colleague: {predicate: colleague_of, several: true, words: [colleagues, coworker, coworkers, co-worker, teammate, teammates]}
  neighbor: {predicate: neighbor_of, several: true, words: [neighbors, neighbour, neighbours]}
  grandparent: {predicate: relative_of, paths: [[parent, parent]], words: [grandparents]}
  grandmother: {is: grandparent, gender: female, paths: [[parent, mother]], words: [grandma, granny, gran, nan, nana]}
  grandfather: {is: grandparent, gender: male, paths: [[parent, father]], words: [grandpa, grandad, granddad]}
  grandchild: {predicate: relative_of, paths: [[child, child]], words: [grandchildren, grandkid, grandkids]}
  granddaughter: {is: grandchild, gender: female, paths: [[child, daughter]], words: [granddaughters]}
  grandson: {is: grandchild, gender: male, paths: [[child, son]], words: [grandsons]}
  aunt: {predicate: relative_of, gender: female, paths: [[parent, sister]], words: [aunts, auntie]}
  uncle: {predicate: relative_of, gender: male, paths: [[parent, brother]], words: [uncles]}
  niece: {predicate: relative_of, gender: female, paths: [[sibling, daughter]], words: [nieces]}
  nephew: {predicate: relative_of, gender: male, paths: [[sibling, son]], words: [nephews]}
  cousin: {predicate: relative_of, several: true, paths: [[parent, sibling, child]], words: [cousins]}
  mother-in-law: {predicate: relative_of, gender: female, paths: [[partner, mother]], words: [mother in law]}
  father-in-law: {predicate: relative_of, gender: male, paths: [[partner, father]], words: [father in law]}
  sister-in-law: {predicate: relative_of, gender: female, paths: [[partner, sister], [sibling, wife]], words: [sister in law]}
  brother-in-law: {predicate: relative_of, gender: male, paths: [[partner, brother], [sibling, husband]], words: [brother in law]}
  daughter-in-law: {predicate: relative_of, gender: female, paths: [[child, wife]], words: [daughter in law]}
  son-in-law: {predicate: relative_of, gender: male, paths: [[child, husband]], words: [son in law]}
