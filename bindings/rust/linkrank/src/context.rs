use linkrank_sys as sys;

use crate::ffi::optional_text;
use crate::{Error, ErrorKind, Result};

/// The linked library's major, minor and patch version.
pub fn version() -> (u32, u32, u32) {
    // SAFETY: it has no arguments.
    let number = unsafe { sys::linkrank_version() };
    (number / 1_000_000, number / 1000 % 1000, number % 1000)
}

c_enum! {
    /// Where work is to run, or where it ran.
    #[derive(Default)]
    Device {
        /// The GPU while it works and the job fits, otherwise the CPU.
        #[default]
        Auto = LINKRANK_AUTO,
        /// The CPU, without ever touching CUDA.
        Cpu = LINKRANK_CPU,
        /// The GPU, failing rather than use the CPU.
        Gpu = LINKRANK_GPU,
    }
}

/// How to make a [`Context`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextOptions {
    /// Where work is to run.
    pub device: Device,
    /// CUDA's number for the GPU.
    pub gpu: u32,
    /// 0 means one for each core the process may use.
    pub threads: u32,
    /// Bytes of arrays held at once; 0 means the machine's memory.
    pub host_memory_limit: u64,
    /// Likewise; 0 means the GPU's memory.
    pub gpu_memory_limit: u64,
}

impl ContextOptions {
    /// The defaults, on a device.
    pub fn new(device: Device) -> Self {
        Self { device, ..Self::default() }
    }
}

/// The present state of a [`Context`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContextInfo {
    /// Where the next call starts.
    pub device: Device,
    /// The number of CPU threads.
    pub threads: u32,
    /// Held now by handles and running calls.
    pub host_bytes: u64,
    /// The most that `host_bytes` has been.
    pub host_peak_bytes: u64,
    /// Held now on the GPU.
    pub gpu_bytes: u64,
    /// The most that `gpu_bytes` has been.
    pub gpu_peak_bytes: u64,
    /// The GPU's name, if there is one.
    pub gpu_name: Option<String>,
    /// Why [`Device::Auto`] uses the CPU, if it does.
    pub reason: Option<String>,
    /// The lowest of the option and the machine's limits.
    pub host_memory_limit: u64,
}

handle! {
    /// A device, threads and memory pools. They go when this and all handles made from it have been
    /// dropped. A context does not survive a fork.
    Context(linkrank_context), linkrank_context_destroy
}

impl Context {
    /// Opens a device, and refuses one that fails a known-answer test.
    pub fn new(options: &ContextOptions) -> Result<Self> {
        let (major, minor, _) = version();
        let needed = (sys::LINKRANK_VERSION_MAJOR, sys::LINKRANK_VERSION_MINOR);
        if major != needed.0 || minor < needed.1 {
            let message = format!(
                "the library is version {major}.{minor}, but this program was built for {}.{}",
                needed.0, needed.1
            );
            return Err(Error::new(ErrorKind::Other, message));
        }
        let raw = sys::linkrank_context_options {
            device: options.device as i32,
            gpu: options.gpu,
            threads: options.threads,
            host_memory_limit: options.host_memory_limit,
            gpu_memory_limit: options.gpu_memory_limit,
            ..defaults!(linkrank_context_options, linkrank_context_options_init)
        };
        create!(Self, linkrank_context_create(&raw))
    }

    /// The context's present state.
    pub fn info(&self) -> Result<ContextInfo> {
        let raw = fetch!(linkrank_context_info, linkrank_context_get_info(self.0))?;
        Ok(ContextInfo {
            device: raw.device.try_into()?,
            threads: raw.threads,
            host_bytes: raw.host_bytes,
            host_peak_bytes: raw.host_peak_bytes,
            gpu_bytes: raw.gpu_bytes,
            gpu_peak_bytes: raw.gpu_peak_bytes,
            gpu_name: optional_text(&raw.gpu_name),
            reason: optional_text(&raw.reason),
            host_memory_limit: raw.host_memory_limit,
        })
    }

    /// Gives the pools' unused memory back to the system. The next calls are slower for it.
    pub fn trim(&self) -> Result<()> {
        call!(linkrank_context_trim(self.0))
    }
}
