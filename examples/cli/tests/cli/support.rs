use std::path::PathBuf;
use std::process::{Command, Output};

/// An empty folder to run `lite` in.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command line of words without spaces. It may start with one `VARIABLE=value`.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace().peekable();
        let variable = words.next_if(|word| word.starts_with(char::is_uppercase)).and_then(|word| word.split_once('='));
        let mut command = Command::new(env!("CARGO_BIN_EXE_lite"));
        command.current_dir(self.0.path()).envs(variable).args(words);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// Runs a line of the shell, in which `$0` is `lite`.
    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Output {
        Command::new("sh").current_dir(self.0.path()).args(["-c", line, env!("CARGO_BIN_EXE_lite")]).output().unwrap()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The standard error of a run that must succeed.
    #[track_caller]
    pub(crate) fn notes(&self, line: &str) -> String {
        let output = self.run(line);
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {notes}");
        notes
    }

    /// The standard error of a run that must fail without a panic and leave the folder's list of files as it was.
    #[track_caller]
    pub(crate) fn error(&self, line: &str) -> String {
        let before = self.names();
        let output = self.run(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}, {message}", output.status);
        assert_eq!(self.names(), before, "{line}");
        message
    }

    /// The size and the RGBA pixels of a PNG.
    pub(crate) fn png(&self, name: &str) -> ([u32; 2], Vec<u8>) {
        let mut reader = png::Decoder::new(std::io::Cursor::new(self.read(name))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        ([info.width, info.height], pixels)
    }

    /// The frames of a GIF as a viewer shows them.
    pub(crate) fn frames(&self, name: &str) -> Vec<Vec<[u8; 4]>> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut frames: Vec<Vec<[u8; 4]>> = Vec::new();
        for frame in options.read_info(&self.read(name)[..]).unwrap() {
            let mut pixels = frame.unwrap().buffer.as_chunks().0.to_vec();
            let kept = pixels.iter_mut().zip(frames.last().into_iter().flatten()).filter(|(pixel, _)| pixel[3] == 0);
            kept.for_each(|(pixel, before)| *pixel = *before);
            frames.push(pixels);
        }
        frames
    }
}
