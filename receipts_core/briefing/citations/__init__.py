"""Citations mode: is each entry of a reference list a real work, with the right details?"""
