# djLint never breaks a line between inline tags, where a space would show, so long lines are left to the author.
- rule:
    name: R001
    message: Line is longer than 120 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
