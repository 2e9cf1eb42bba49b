#include "pipeline/tuning/tune_reader.h"

namespace trainyard {

std::shared_ptr<const Tuning> readTuning(StepFields& fields, const Step& /*step*/)
{
    if (!fields.body()["tune"].isNull())
        fields.report(fields.body()["tune"], "tune", "This step cannot be tuned.");
    return nullptr;
}

} // namespace trainyard
