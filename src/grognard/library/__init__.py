"""What users bring or look up: scenarios, rulesets and the catalogue of rules."""
