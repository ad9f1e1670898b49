// Open this file. `part` chooses a part, laid as it prints, or a view. The sizes are in sizes.scad.
include <all.scad>

part = "tower"; // [tower, camera-tower, mast-tower, section, base, floor, clip, column, spindle-28byj-48, spindle-n20, n20-mount, hub, head, switch-mount, arm-foot, arm, flat-head, mast-foot, mast-arm]

module body_parts() {
    color("gold") render() base();
    color("rebeccapurple") render() floor_plate();
    color("rebeccapurple") render() column();
    color("#182030") screen();
    color("crimson") button();
    color("#444") power_switch();
    color("silver") speed_switch();
}

module tower() {
    body_parts();
    color("gold") render() rotate(-75) head(tilt);
    color("white") rotate(-75) cards(tilt);
}

module camera_tower() rotate(-65) {
    tower();
    color("rebeccapurple") render() { arm_foot(); arm(); }
    color("green") at_lens() pi_camera();
}

module mast_tower() {
    body_parts();
    color("#383840") render() head(0);
    color("white") cards(0);
    color("rebeccapurple") render() { mast_foot(); mast_arm(); }
    color("silver") mast();
    color("green") upside_down(arm_z - 12) pi_camera();
}

module section() {
    module cut(colour) color(colour) render() intersection() {
        children();
        translate([-100, 0, 0]) cube([200, 200, 400]);
    }
    cut("rebeccapurple") column();
    cut("dimgray") { inner_race(); outer_race(); }
    cut("limegreen") spindle("28byj-48");
    cut("crimson") hub();
    cut("gold") head(tilt);
    cut("white") cards(tilt);
    color("silver") motor("28byj-48");
    color("#222") { microswitch(); lever(); }
}

if (part == "tower") tower();
else if (part == "camera-tower") camera_tower();
else if (part == "mast-tower") mast_tower();
else if (part == "section") section();
else if (part == "base") upside_down(base_height) base();
else if (part == "floor") floor_plate();
else if (part == "clip") upside_down(wall) clip();
else if (part == "column") upside_down(column_top) column();
else if (part == "spindle-28byj-48") upside_down(key_z + key_height) spindle("28byj-48");
else if (part == "spindle-n20") upside_down(key_z + key_height) spindle("n20");
else if (part == "n20-mount") upside_down(motor_z) n20_mount();
else if (part == "hub") translate([0, 0, -hub_z]) hub();
else if (part == "head") translate([0, 0, -head_z]) head(tilt);
else if (part == "switch-mount") translate([0, 0, -base_height]) switch_mount();
else if (part == "arm-foot") arm_foot();
else if (part == "arm") translate([0, 0, arm_width / 2]) rotate([0, -90, 0]) arm();
else if (part == "flat-head") translate([0, 0, -head_z]) head(0);
else if (part == "mast-foot") mast_foot();
else if (part == "mast-arm") upside_down(arm_z + 5) mast_arm();
else assert(false, str("There is no part called ", part));
