"""Which texts in the record are on a point, and which way each cuts: the search and the readers that desks share."""
