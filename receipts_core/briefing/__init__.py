"""The briefing desk: do the sources say what this report says?"""
