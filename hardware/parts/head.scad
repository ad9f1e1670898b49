// The head: two slots that lean together like a roof, at any tilt from flat to upright.
// Its underside is one smooth disc and no hole goes through it, so nothing shears past the column.

head_z = column_top + head_gap;
slot_r = card_d / 2 + 1;
slot_depth = cards_per_slot * card_thickness + 1;
socket_r = hub_r + play;
socket_height = hub_top + 1 - head_z;
lip = 2;   // how much of a card's white margin an upright slot covers, where the card rests on it
notch_d = 28;

function steep(tilt) = tilt > 30;

// The centre of a slot's back, [x, z]: as near the axis as the socket and the other slot allow.
function slot_at(tilt) = let (
    low_z = wall + 2 + (steep(tilt) ? 4 : 0),
    beside_socket = min(2 * slot_r, max(0, socket_height + wall - low_z) / max(sin(tilt), nudge)),
    low_x = max(socket_r + wall + beside_socket * cos(tilt), wall + 2 * slot_r * cos(tilt))
) [low_x - slot_r * cos(tilt), low_z + slot_r * sin(tilt)];

function foot_r(tilt) = max(column_r, slot_at(tilt).x + slot_r * cos(tilt) + slot_depth * sin(tilt) + wall + 1);
function flat_head_top() = head_z + slot_at(0).y + slot_depth;

// In each slot, with z out of the cards and x down their slope.
module in_slots(tilt) for (a = [0, 180]) {
    rotate(a) translate([slot_at(tilt).x, 0, head_z + slot_at(tilt).y]) rotate([0, tilt, 0]) children();
}

module head(tilt) difference() {
    if (steep(tilt)) upright_slots(tilt); else flat_slots(tilt);
    translate([0, 0, head_z - 1]) {
        cylinder(r = socket_r, h = socket_height + 1);
        // The seat on the hub's flange, and above it a cone that leads the fingers in.
        seat = 1 + hub_seat_z - head_z;
        cylinder(r = hub_flange_r + 0.5, h = seat);
        translate([0, 0, seat - nudge]) cylinder(r1 = socket_r + 1, r2 = socket_r - nudge, h = 1.5);
    }
}

module flat_slots(tilt) difference() {
    union() {
        hull() {
            translate([0, 0, head_z]) puck(foot_r(tilt), slot_at(0).y + slot_depth, 2);
            in_slots(tilt) puck(slot_r + 1, slot_depth);
        }
        translate([0, 0, head_z + wall]) puck(socket_r + wall - 0.5, socket_height, 2);
    }
    in_slots(tilt) {
        cylinder(r = slot_r, h = 50);
        // Notches go below the last card, so that a fingertip gets under it.
        for (y = [-1, 1]) translate([0, y * (slot_r + 2), -2]) puck(notch_d / 2, 50, 4);
    }
}

// A cup holds the lower half of each stack, and the upper half stands free.
module upright_slots(tilt) difference() {
    hull() {
        translate([0, 0, head_z]) puck(foot_r(tilt), 5);
        in_slots(tilt) translate([0, 0, -wall]) puck(slot_r + wall, slot_depth + 2 * wall, 1.5);
    }
    in_slots(tilt) {
        cylinder(r = slot_r, h = slot_depth);
        cylinder(r = slot_r - lip, h = 50);
        translate([-100, -100, 0]) cube([100 + nudge, 200, 50]);
    }
    // The notch bares the top of both stacks, to pinch a card from each.
    translate([0, 0, head_z + slot_at(tilt).y + (slot_r - 2) * sin(tilt)]) rotate([0, 90, 0])
        linear_extrude(100, center = true) hull() {
            circle(d = notch_d);
            translate([-30, 0]) square([1, notch_d + 50], center = true);
        }
}
