// Apart from manifest.cpp, which an endpoint links without Arrow.
#include "models/manifest.h"

namespace trainyard {

std::string ModelManifest::encode(const RowBatch& rows) const
{
    if (image)
        return image->pixelsOf(rows);
    const auto values = encodeFeatures(
        features, rows, kind == ModelKind::Trees ? NumberCoding::Raw : NumberCoding::Standardised);
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

} // namespace trainyard
