#include "server/engine.h"

#include "features/access/feature.h"
#include "features/comparison/feature.h"
#include "features/diagnosis/feature.h"
#include "features/endpoints/feature.h"
#include "features/mlflow/feature.h"
#include "features/notices/feature.h"
#include "features/profiling/feature.h"
#include "features/registry/feature.h"
#include "features/runs/feature.h"
#include "features/steps/feature.h"
#include "features/targets/feature.h"
#include "features/tracking/feature.h"
#include "features/triggers/feature.h"
#include "features/tuning/feature.h"
#include "features/upkeep/feature.h"
#include "features/vertex/feature.h"
#include "scheduler/local_placement.h"

namespace trainyard {

Engine::Engine(const Workspace& workspace) : storage(workspace)
{
    extensions.inEngine = enginePlacement();
    extensions.local = localPlacement(queue);
    extensions.remote = targetPlacement(targets);
    extensions.createStudy = makeStudy;
    addBasicSteps(extensions, storage.workspace);
    addTracking(extensions, events, ingest);
    addDiagnosis(extensions, ingest);
    addRegisterStep(extensions, events, contractVeto);
    addComparisonSteps(extensions, events);
    addEndpointSteps(extensions, endpoints);
    addVertexSteps(extensions, cloud);
}

void Engine::start()
{
    host.start();
    queue.whilePaused([this] {
        scheduler.resumeRuns();
        endpoints.start();
    });
    followMovedWorkspace(storage);
    triggers.start();
    notifications.start();
}

Routes Engine::routes()
{
    cloud.own = joined({
        upkeepRoutes(storage),
        runRoutes(storage, events, scheduler, outside),
        steeringRoutes(storage, scheduler),
        stepFileRoutes(storage),
        batchRoutes(storage),
        uploadRoutes(storage),
        artifactRoutes(storage),
        tableRoutes(storage, events),
        boardRoutes(storage),
        logRoutes(storage.workspace),
        chartRoutes(storage.workspace),
        importRoutes(storage, outside, ingest),
        wandbImportRoutes(storage, outside, ingest),
        mediaRoutes(storage.workspace),
        mlflowRoutes(storage, events, ingest, outside),
        modelRoutes(storage, events),
        registeredModelRoutes(storage, events),
        modelTransferRoutes(storage, events),
        comparisonRoutes(storage, events),
        differenceRoutes(storage),
        studyRoutes(storage.workspace),
        triggerRoutes(triggers, storage, info),
        targetRoutes(targets, storage.workspace),
        hostRoutes(host, targets, storage.workspace),
        diagnosisRoutes(host, targets, storage.workspace),
        profileRoutes(storage.workspace),
        accessRoutes(storage),
        endpointRoutes(endpoints),
        noticeRoutes(storage),
    });
    return joined({cloud.own, vertexRoutes(cloud)});
}

} // namespace trainyard
