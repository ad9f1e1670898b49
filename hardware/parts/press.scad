// Press to start: the column stands on three springs, and carries a microswitch that faces the base.
// The switch is on the axis. A push from the side rocks the column onto its rim, which lowers the axis too
// little to close the switch. Only a press from above closes it.

microswitch = [20, 6.4, 10.2];
microswitch_at = [-8, 0, base_height + 3];   // the middle of its lever's side; the lever's end is on the axis
microswitch_holes = [for (x = [-4.75, 4.75]) microswitch_at + [x, 0, 7.3]];
switch_mount_y = -microswitch.y / 2 - 4;
switch_mount_screws_at = [[-28, switch_mount_y], [28, switch_mount_y]];

// In newtons. The springs carry about 330 g: the column, the motor, the head and 55 cards.
sprung_weight = 3.3;
lever_force = 0.5;
function press_force(sunk) = 3 * spring_rate * (spring_length - spring_pocket - press_travel + sunk) - sprung_weight;
trip_force = press_force(press_trip) + lever_force;

// The worst rocking is about one screw's head, until the far side of the rim meets the base.
rocking_drop = press_travel * column_screw_r / (column_screw_r + column_r);

module switch_mount() difference() {
    translate([0, switch_mount_y, base_height]) {
        block([64, 8, wall]);
        translate([microswitch_at.x, 0]) block([microswitch.x, 8, 14]);
    }
    for (at = switch_mount_screws_at) translate([at.x, at.y, base_height]) countersunk(3, wall);
    for (at = microswitch_holes) translate(at) rotate([90, 0, 0]) cylinder(d = 1.7, h = 20);
}

// What is cut from the column's foot for it.
module switch_mount_seat() translate([0, 0, base_height - 1]) {
    translate([0, switch_mount_y]) block([64 + 2 * play, 8 + 2 * play, wall + 1 + play]);
    for (at = switch_mount_screws_at) translate(at) pilot(12);
}
