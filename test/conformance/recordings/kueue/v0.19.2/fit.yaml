# Written by `npm run test:real -- --record`. Do not edit.
matched: dcc0d8cd5caa
checkpoints:
  own:
    admitted: true
    flavor: first
    borrows: false
    victims: []
  spills:
    admitted: true
    flavor: second
    borrows: false
    victims: []
  borrows:
    admitted: true
    flavor: first
    borrows: true
    victims: []
  reclaims:
    admitted: true
    flavor: first
    borrows: false
    victims:
      - borrows
  waits:
    admitted: false
    borrows: false
    victims: []
  urgent:
    admitted: true
    flavor: first
    borrows: false
    victims:
      - reclaims
  huge:
    admitted: false
    borrows: false
    victims: []
