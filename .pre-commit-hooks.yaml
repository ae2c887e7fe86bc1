- id: atlasbake-check
  name: atlasbake check
  description: Checks textures and models as atlasbake.json says.
  entry: atlasbake check
  args: [--strict]
  language: python
  pass_filenames: false
  # A deleted file breaks references too, and pre-commit does not list those.
  always_run: true
