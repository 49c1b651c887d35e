# A warm start for Ruby programs, run as `ruby --disable-gems -r THIS_FILE SOURCE`.
#
# Ruby requires this file after it has read the options on the source's first line, and before it compiles
# the source. Each fork returns from here, so Ruby itself goes on to run it, with -p, DATA and END as usual.
# The solution must find nothing changed, so this defines no name of its own, and avoids
# `gets`, `puts` and `wait`, which use or set $., $/, $\ and $?.
lambda do
  # RubyGems doubles the cost of a fork, so it is loaded only for a source that might notice it.
  might_notice = /\A#!.*-\w*r|require|load|gem|config|monitor|eval|send|message|const|method|space|symbols|\$[":]/i
  if File.binread($0).match?(might_notice)
    %w[rubygems error_highlight did_you_mean].each do |library|
      require library
    rescue LoadError
      nil # An older Ruby lacks it.
    end
  end

  requests, replies = STDIN.dup, STDOUT.dup.binmode
  replies.sync = true
  unread = "".b
  next_line = lambda do
    unread << requests.sysread(1 << 16) until (stop = unread.index("\n"))
    unread.slice!(0..stop)
  rescue EOFError
    exit!(0)
  end
  now = -> { Process.clock_gettime(Process::CLOCK_MONOTONIC) }

  # All forks share the position in the open source file.
  source = ObjectSpace.each_object(File).find { |file| !file.closed? && file.path == $0 }
  source &&= IO.for_fd(source.fileno, autoclose: false)
  position = source&.sysseek(0, IO::SEEK_CUR)

  limit = next_line.call[/"output_bytes": (\d+)/, 1].to_i
  replies.write("{}\n")
  loop do
    input, *arguments = next_line.call.scan(/"([^"]*)"(?!:)[,\]}]/).map { |(text)| text.unpack1("m") }
    (child_in, stdin), (stdout, child_out), (stderr, child_err) = IO.pipe, IO.pipe, IO.pipe
    source&.sysseek(position)
    started = now.call
    unless (pid = fork)
      Process.setsid
      [STDIN, STDOUT, STDERR].zip([child_in, child_out, child_err]) { |standard, pipe| standard.reopen(pipe) }
      STDOUT.sync = false
      [requests, replies, child_in, stdin, stdout, child_out, stderr, child_err].each(&:close)
      ARGV.replace(arguments.map { |word| word.force_encoding(Encoding.default_external) })
      return
    end
    [child_in, child_out, child_err].each(&:close)

    output = { stdout => "".b, stderr => "".b }
    open = output.keys
    until open.empty? || output.each_value.any? { |text| text.bytesize > limit }
      stdin.close if input.empty?
      readable, writable = IO.select(open, stdin.closed? ? [] : [stdin])
      begin
        input = input.byteslice(stdin.write_nonblock(input)..-1) unless writable.empty?
      rescue IO::WaitWritable
        nil
      rescue Errno::EPIPE
        input = ""
      end
      readable.each do |pipe|
        output[pipe] << pipe.readpartial(1 << 16)
      rescue EOFError
        open.delete(pipe)
      end
    end
    Process.kill(:KILL, pid) unless open.empty?
    stdin.close
    status = Process.detach(pid).value
    seconds = now.call - started
    [stdout, stderr].each(&:close)

    # Limits, signals, files and processes left behind are for a warden to deal with.
    has_orphans = (Process.kill(:KILL, -pid) rescue false)
    if has_orphans || !status.exited? || !Dir.children(".").empty?
      replies.write(%({"misuse": "declined"}\n))
    else
      out, err = output.values.map { |text| [text].pack("m0") }
      replies.write(
        %({"stdout": "#{out}", "stderr": "#{err}", "exit_status": #{status.exitstatus}, "seconds": #{seconds}}\n)
      )
    end
  end
end.call
