"""What an editor adds to a result: a rating and outside evidence. Neither can change the computed verdict."""
