// The boundary casts between these enums and the header's constants, so their values must agree.
#include "capi/linkrank.h"
#include "impl/commit/scheme.h"
#include "impl/core/array.h"
#include "impl/core/error.h"
#include "impl/core/progress.h"
#include "impl/exec/context.h"
#include "impl/graph/links.h"
#include "impl/rank/request.h"
#include "impl/renumber/renumber.h"

namespace linkrank {

static_assert(Status::kInvalidArgument == Status{LINKRANK_INVALID_ARGUMENT});
static_assert(Status::kOverflow == Status{LINKRANK_OVERFLOW});
static_assert(Status::kOutOfMemory == Status{LINKRANK_OUT_OF_MEMORY});
static_assert(Status::kNoGpu == Status{LINKRANK_NO_GPU});
static_assert(Status::kDeviceLost == Status{LINKRANK_DEVICE_LOST});
static_assert(Status::kCancelled == Status{LINKRANK_CANCELLED});
static_assert(Status::kInternal == Status{LINKRANK_INTERNAL_ERROR});
static_assert(Status::kIoError == Status{LINKRANK_IO_ERROR});

static_assert(Type::kNone == Type{LINKRANK_NONE});
static_assert(Type::kU8 == Type{LINKRANK_UINT8});
static_assert(Type::kI32 == Type{LINKRANK_INT32});
static_assert(Type::kU32 == Type{LINKRANK_UINT32});
static_assert(Type::kI64 == Type{LINKRANK_INT64});
static_assert(Type::kU64 == Type{LINKRANK_UINT64});
static_assert(Type::kF32 == Type{LINKRANK_FLOAT32});
static_assert(Type::kF64 == Type{LINKRANK_FLOAT64});

static_assert(Device::kAuto == Device{LINKRANK_AUTO});
static_assert(Device::kCpu == Device{LINKRANK_CPU});
static_assert(Device::kGpu == Device{LINKRANK_GPU});

static_assert(Phase::kIdle == Phase{LINKRANK_PHASE_IDLE});
static_assert(Phase::kRenumber == Phase{LINKRANK_PHASE_RENUMBER});
static_assert(Phase::kBuild == Phase{LINKRANK_PHASE_BUILD});
static_assert(Phase::kWeigh == Phase{LINKRANK_PHASE_WEIGH});
static_assert(Phase::kIterate == Phase{LINKRANK_PHASE_ITERATE});
static_assert(Phase::kHash == Phase{LINKRANK_PHASE_HASH});
static_assert(Phase::kEntropy == Phase{LINKRANK_PHASE_ENTROPY});
static_assert(Phase::kSave == Phase{LINKRANK_PHASE_SAVE});
static_assert(Phase::kLoad == Phase{LINKRANK_PHASE_LOAD});

static_assert(IdOrder::kAscending == IdOrder{LINKRANK_ASCENDING});
static_assert(IdOrder::kFirstAppearance == IdOrder{LINKRANK_FIRST_APPEARANCE});

static_assert(LinkKind::kPlain == LinkKind{LINKRANK_PLAIN_LINKS});
static_assert(LinkKind::kAccounts == LinkKind{LINKRANK_ACCOUNT_LINKS});
static_assert(LinkKind::kIntegerWeights == LinkKind{LINKRANK_INTEGER_WEIGHTS});
static_assert(LinkKind::kDoubleWeights == LinkKind{LINKRANK_DOUBLE_WEIGHTS});

static_assert(Model::kPageRank == Model{LINKRANK_PAGERANK});
static_assert(Model::kCyber == Model{LINKRANK_CYBER});
static_assert(Model::kKatz == Model{LINKRANK_KATZ});
static_assert(Model::kEigenvector == Model{LINKRANK_EIGENVECTOR});
static_assert(Model::kAuthorities == Model{LINKRANK_AUTHORITIES});
static_assert(Model::kHubs == Model{LINKRANK_HUBS});

static_assert(Scheme::kRfc6962 == Scheme{LINKRANK_RFC6962});
static_assert(Scheme::kAddress == Scheme{LINKRANK_OPENZEPPELIN_ADDRESS});
static_assert(Scheme::kBytes32 == Scheme{LINKRANK_OPENZEPPELIN_BYTES32});
static_assert(Scheme::kUint256 == Scheme{LINKRANK_OPENZEPPELIN_UINT256});
static_assert(Scheme::kString == Scheme{LINKRANK_OPENZEPPELIN_STRING});

}  // namespace linkrank
