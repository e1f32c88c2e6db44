"""The person as reader and as judge of a promise check, and what verification and exports need of this desk."""
