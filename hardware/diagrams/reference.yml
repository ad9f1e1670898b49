# The reference build's signals. One wire a line: tests/hardware holds the Pi's to the pin table.
options:
  fontname: DejaVu Sans
  color_mode: full

tweak:
  override:
    graph: {ranksep: "0.6"}

connectors:
  Pi:
    type: 40-pin header
    show_pincount: false
    pins: [1, 32, 36, 34, 3, 9, 5, 6]
    pinlabels: [3.3 V, BCM 12, BCM 16, GND, BCM 2, GND, BCM 3, GND]
  Driver:
    type: TB6612FNG
    show_pincount: false
    pins: [VCC, AIN1, PWMA, STBY, AIN2, GND]
    notes: All its GND pins are one
  Switch: {type: speed, show_pincount: false, pins: [A, B], notes: closed is fast}
  Button: {type: normally open, show_pincount: false, pins: [A, B]}
  R1: {type: 10 kΩ pull-down, show_pincount: false, pins: [A, B]}
  R2: {type: 10 kΩ pull-down, show_pincount: false, pins: [A, B]}

cables:
  Logic: &wires {colors: [OG, OG, YE, GN, BK, BK], show_name: false, show_wirecount: false, show_wirenumbers: false}
  Controls: {<<: *wires, colors: [BU, BK, VT, BK]}
  Pull1: {<<: *wires, colors: [YE, BK]}
  Pull2: {<<: *wires, colors: [GN, BK]}

connections:
  - [Pi: 1, Logic: 1, Driver: VCC]
  - [Pi: 1, Logic: 2, Driver: AIN1]
  - [Pi: 32, Logic: 3, Driver: PWMA]
  - [Pi: 36, Logic: 4, Driver: STBY]
  - [Pi: 34, Logic: 5, Driver: AIN2]
  - [Pi: 34, Logic: 6, Driver: GND]
  - [Pi: 3, Controls: 1, Switch: A]
  - [Pi: 9, Controls: 2, Switch: B]
  - [Pi: 5, Controls: 3, Button: A]
  - [Pi: 6, Controls: 4, Button: B]
  - [Driver: PWMA, Pull1: 1, R1: A]
  - [Driver: GND, Pull1: 2, R1: B]
  - [Driver: STBY, Pull2: 1, R2: A]
  - [Driver: GND, Pull2: 2, R2: B]
