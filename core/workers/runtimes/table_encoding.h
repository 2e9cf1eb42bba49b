#pragma once

#include "model_format/codec.h"
#include "workers/runtimes/parquet_table.h"

namespace trainyard {

// Applies the codec to its column, and returns each row's meaning as model_format/codec.h defines it.
Numbers meaningsOf(const ValueCodec& codec, const RowBatch& rows, Surprises* surprises = nullptr,
                   const std::string& otherColumn = {});

// Returns the rows one after another, with ModelManifest::encodedBytes() bytes each, or as
// model_format/raw_rows.h describes. `columns` has the features' columns, if they have other names.
std::string encodeRows(const ModelManifest& manifest, const RowCodec& codec, const RowBatch& rows,
                       Surprises* surprises = nullptr, const Strings& columns = {});

} // namespace trainyard
