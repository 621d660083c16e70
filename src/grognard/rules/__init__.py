"""One module for each rule. The catalogue finds them all, so a new rule needs no other line anywhere."""
