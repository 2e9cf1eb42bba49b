#pragma once

#include "model_format/codec.h"
#include "workers/runtimes/parquet_table.h"

namespace trainyard {

// What each of the rows' values in the codec's column means to it.
Numbers meaningsOf(const ValueCodec& codec, const RowBatch& rows, Surprises* surprises = nullptr);

// Row by row, ModelManifest::encodedBytes() each.
std::string encodeRows(const ModelManifest& manifest, const RowCodec& codec, const RowBatch& rows,
                       Surprises* surprises = nullptr);

} // namespace trainyard
