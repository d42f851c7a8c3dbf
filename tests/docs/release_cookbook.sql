-- The queries of the first release's cookbook. Users have copies, so they must keep running.

-- ## Open the tables
CREATE VIEW documents AS FROM 'out/documents/*.parquet';
CREATE VIEW provisions AS FROM 'out/provisions/*.parquet';
CREATE VIEW sentences AS FROM 'out/sentences/*.parquet';
CREATE VIEW rules AS FROM 'out/rules/*.parquet';
CREATE VIEW links AS FROM 'out/links/*.parquet';
CREATE VIEW definitions AS FROM 'out/definitions/*.parquet';
CREATE VIEW refs AS FROM 'out/references/*.parquet';  -- REFERENCES is a keyword

SET VARIABLE law = '労働安全衛生法';
SET VARIABLE actor = '事業者';

-- The law's newest version that is in force
CREATE VIEW law AS
SELECT document_id FROM documents
WHERE title = getvariable('law') AND pending IS NOT TRUE
ORDER BY in_force_from DESC NULLS LAST LIMIT 1;

-- ## One actor's duties, with conditions, exceptions and penalties
CREATE VIEW duties AS
WITH stated AS (
    FROM rules JOIN law USING (document_id)
    WHERE modality IN ('obligation', 'prohibition', 'effort') AND NOT nested
)
SELECT rule_id, rule_id AS stated_in, true AS only_one FROM stated
UNION
SELECT l.rule_id, s.rule_id, count(*) OVER (PARTITION BY l.rule_id) = 1
FROM links l
JOIN stated s ON (s.document_id, s.rule_id) = (l.document_id, l.target_rule_id)
WHERE l.relation = 'same_as' OR (l.relation = 'applies' AND l.evidence LIKE '%準用する');

CREATE VIEW penalties AS
WITH penalises AS (FROM links JOIN law USING (document_id) WHERE relation = 'penalises')
SELECT l.target_rule_id AS rule_id, l.rule_id AS penalty_id, p.citation, l.via, l.evidence,
       p.sanction.kinds, p.sanction.max_months, p.sanction.max_yen,
       (SELECT max(coalesce(company.sanction.max_yen, p.sanction.max_yen))
        FROM penalises to_duty
        JOIN penalises to_penalty USING (rule_id, via)
        JOIN rules company ON (company.document_id, company.rule_id) = (l.document_id, to_duty.rule_id)
        WHERE to_duty.via = 'dual'
          AND to_duty.target_rule_id = l.target_rule_id
          AND to_penalty.target_rule_id = l.rule_id) AS company_max_yen
FROM penalises l JOIN rules p USING (document_id, rule_id)
WHERE l.via <> 'dual';

SELECT
    r.citation, s.actor, s.modality, s.topics, s.effect,
    [c.polarity || ' ' || c."group" || ': ' || c.text FOR c IN s.conditions] AS conditions,
    CASE WHEN r.rule_id <> s.rule_id THEN s.citation || ', for: ' || r.text END AS borrowed_from,
    (SELECT list(DISTINCT e.citation || ': ' || e.text ORDER BY e.citation || ': ' || e.text)
     FROM links l JOIN rules e USING (document_id, rule_id)
     WHERE l.document_id = r.document_id AND l.target_rule_id IN (r.rule_id, s.rule_id)
       AND (l.relation IN ('exception_to', 'overrides')
            OR (l.relation = 'reads_as' AND (l.via = 'direct' OR e.paragraph_id = r.paragraph_id)))
    ) AS exceptions,
    (SELECT list({citation: p.citation, via: p.via, kinds: p.kinds, max_months: p.max_months,
                  max_yen: p.max_yen, company_max_yen: p.company_max_yen, evidence: p.evidence}
                 ORDER BY p.penalty_id, p.via)
     FROM penalties p
     -- A rule that borrows several duties may be punished for only some of them.
     WHERE p.rule_id = r.rule_id
       AND (d.only_one OR p.penalty_id IN (SELECT penalty_id FROM penalties WHERE rule_id = s.rule_id))
    ) AS penalties
FROM duties d
JOIN rules r ON r.rule_id = d.rule_id
JOIN law ON law.document_id = r.document_id
JOIN rules s ON (s.document_id, s.rule_id) = (r.document_id, d.stated_in)
JOIN provisions v ON (v.document_id, v.provision_id) = (r.document_id, r.paragraph_id)
WHERE regexp_matches(s.actor, getvariable('actor') || '($|及び|又は|若しくは)') AND v.division = 'main'
ORDER BY v.position, r.rule_id, s.rule_id;

-- ## A law's glossary
SELECT d.term, d.meaning, d.citation, d.scope_text
FROM definitions d
JOIN law USING (document_id)
JOIN provisions v ON (v.document_id, v.provision_id) = (d.document_id, d.paragraph_id)
WHERE v.amending_law IS NULL
ORDER BY v.position, d.term;

-- ## What a law leaves to cabinet orders
SELECT s.citation, s.text,
       EXISTS (FROM rules r
               WHERE (r.document_id, r.paragraph_id, r.sentence_index)
                   = (s.document_id, s.paragraph_id, s.sentence_index)
                 AND r.modality = 'delegation') AS whole_rule
FROM sentences s
JOIN law USING (document_id)
JOIN provisions v USING (document_id, provision_id)
WHERE regexp_matches(s.text, '政令(で|の|に|により|をも[つっ]て)、?(定|指定|規定|特別の定|必要な)')
  AND v.amending_law IS NULL
ORDER BY v.position, s.sentence_index;

-- ## What cites an article
SET VARIABLE article = '第五十九条';

SELECT DISTINCT s.citation AS cited_in, r.text, r.target_citation
FROM refs r
JOIN law USING (document_id)
JOIN sentences s USING (document_id, paragraph_id, sentence_index)
WHERE r.status = 'resolved'
  AND (r.target_citation = getvariable('article') OR r.target_citation LIKE getvariable('article') || '第%')
ORDER BY ALL;

-- ## Chunks for a search index
SELECT d.document_id, s.paragraph_id, d.title, v.citation,
       coalesce(v.caption, article.caption) AS caption,
       string_agg(
           CASE WHEN s.opens_item THEN chr(10) || s.number || '　' WHEN s."column" > 1 THEN '　' ELSE '' END
           || s.text, '' ORDER BY s.sentence_index
       ) AS text
FROM (
    SELECT *, provision_id <> lag(provision_id) OVER (
        PARTITION BY document_id, paragraph_id ORDER BY sentence_index) AS opens_item
    FROM sentences
) s
JOIN documents d USING (document_id)
JOIN provisions v ON (v.document_id, v.provision_id) = (s.document_id, s.paragraph_id)
LEFT JOIN provisions article
    ON (article.document_id, article.provision_id) = (v.document_id, v.parent_id) AND article.level = 'article'
WHERE v.level = 'paragraph'
GROUP BY d.document_id, s.paragraph_id, d.title, v.citation, v.caption, article.caption, v.position
ORDER BY d.document_id, v.position;

-- ## How many references were resolved
SELECT v.amending_law IS NOT NULL AS in_amending_supplement, r.status, count(*) AS n
FROM refs r
JOIN provisions v ON (v.document_id, v.provision_id) = (r.document_id, r.paragraph_id)
GROUP BY ALL ORDER BY ALL;
