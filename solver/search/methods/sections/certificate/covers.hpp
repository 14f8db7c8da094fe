// The certificate of a classification of caps or quad-free hands (docs/internals/proofs.md).
//
// The checker completes each section by its own search, and asks that every hand that it meets be
// an image of a listed one. Those hands are just the classes, laid with a qualifying section in the
// first layer. So the certificate is made from the finished classes, whatever rule, shards or
// stored stages found them, and a stage with no hand costs next to nothing to write.
#pragma once

#include "search/run/tracer.hpp"

namespace isodeck::search {

class SectionClassifier;

// Whether the checker has covers for the problem, and they suit its sizes.
bool has_covers(const Problem& problem);

// Writes the stages that cover each size from `first` to `last`. Throws Stopped.
void write_covers(SectionClassifier& classifier, int first, int last, Tracer& tracer);

}  // namespace isodeck::search
