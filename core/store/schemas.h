#pragma once

// The scripts that schemaMigrations() takes from other files.
namespace trainyard {

const char* accessSchema();
const char* cloudSchema();
const char* endpointSchema();
const char* listingSchema();
const char* loggedModelSchema();
const char* mediaSchema();
const char* mlflowSearchSchema();
const char* projectSchema();
const char* registrySchema();
const char* retrainingSchema();
const char* steeringSchema();
const char* studySchema();
const char* triggerSchema();

} // namespace trainyard
