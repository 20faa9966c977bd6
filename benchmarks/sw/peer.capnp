# The workloads for Cap'n Proto. A struct takes whole 8-byte words, so a Hit is packed into a UInt32.
@0xd6c1a3b7e59f4802;
using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("cp");

struct Tick { id @0 :UInt32; price @1 :UInt32; size @2 :UInt32; venue @3 :UInt16; side @4 :UInt8; flags @5 :UInt8; }

struct Bulk { id @0 :UInt32; data @1 :List(UInt32); }

struct Tuple { x @0 :UInt32; y @1 :UInt64; }
struct Tuples { a @0 :List(List(Tuple)); b @1 :UInt8; }

struct Stream { kind @0 :UInt8; hits @1 :List(UInt32); }
struct Doc { id @0 :UInt64; streams @1 :List(Stream); }
struct Ranking { query @0 :UInt64; model @1 :UInt32; terms @2 :List(Text); docs @3 :List(Doc); }
