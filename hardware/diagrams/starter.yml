# The whole starter build. One wire a line: tests/hardware holds the Pi's to the pin table.
options:
  fontname: DejaVu Sans
  color_mode: full

tweak:
  override:
    graph: {ranksep: "0.4"}

connectors:
  Pi:
    type: 40-pin header
    show_pincount: false
    pins: [4, 32, 33, 36, 11, 34, 3, 9, 5, 6]
    pinlabels: [5 V, BCM 12, BCM 13, BCM 16, BCM 17, GND, BCM 2, GND, BCM 3, GND]
  Power: {type: power switch, show_pincount: false, pins: [A, B]}
  Driver:
    type: ULN2003 board
    show_pincount: false
    pins: [plus, IN1, IN2, IN3, IN4, minus]
    notes: The 28BYJ-48 plugs into it
  Switch: {type: speed, show_pincount: false, pins: [A, B], notes: closed is fast}
  Button: {type: normally open, show_pincount: false, pins: [A, B]}

cables:
  Feed1: &wires {colors: [RD], show_name: false, show_wirecount: false, show_wirenumbers: false}
  Feed2: *wires
  Coils: {<<: *wires, colors: [BU, PK, YE, OG, BK]}
  Controls: {<<: *wires, colors: [GN, BK, VT, BK]}

connections:
  - [Pi: 4, Feed1: 1, Power: A]
  - [Power: B, Feed2: 1, Driver: plus]
  - [Pi: 32, Coils: 1, Driver: IN1]
  - [Pi: 33, Coils: 2, Driver: IN2]
  - [Pi: 36, Coils: 3, Driver: IN3]
  - [Pi: 11, Coils: 4, Driver: IN4]
  - [Pi: 34, Coils: 5, Driver: minus]
  - [Pi: 3, Controls: 1, Switch: A]
  - [Pi: 9, Controls: 2, Switch: B]
  - [Pi: 5, Controls: 3, Button: A]
  - [Pi: 6, Controls: 4, Button: B]
