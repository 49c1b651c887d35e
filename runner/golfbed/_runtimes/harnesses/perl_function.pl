# Loads a Perl solution and calls its sub, run as `perl THIS_FILE SOURCE`.

# First in the file, so that the solution sees no variable of the harness and no pragma.
sub GolfbedHarness::evaluate { eval shift }

package GolfbedHarness;
use strict;
use JSON::PP ();
use MIME::Base64 ();
use Scalar::Util qw(looks_like_number);
use Time::HiRes ();

my $file = shift @ARGV;
my $json = JSON::PP->new->utf8->allow_nonref->max_depth(1000);
open my $requests, "<&", \*STDIN;
open my $replies, ">&", \*STDOUT;
open STDIN, "<", "/dev/null";
# What the solution prints goes to files, which outlive a crash.
open STDOUT, ">>", ".golfbed-stdout";
open STDERR, ">>", ".golfbed-stderr";
$_->autoflush for $replies, \*STDOUT, \*STDERR;

sub base64 { MIME::Base64::encode_base64($_[0], "") }

sub slurp {
    local ($/, $.);
    open my $handle, "<:raw", $_[0] or return "";
    <$handle> // "";
}

sub take_capture {
    my $text = slurp(".golfbed-$_[0]");
    if (length $text) { open my $emptied, ">", ".golfbed-$_[0]" }
    $text;
}

sub receive {
    local ($/, $.) = "\n";
    my $line = <$requests>;
    $line && $json->decode($line);
}

sub send_reply {
    local ($,, $\);
    print $replies $json->encode($_[0]), "\n";
}

my $settings = receive();
my $source = slurp($file);

sub attempt {
    my ($started, %reply) = Time::HiRes::time();
    my $value = eval { $_[0]->() };
    my $trace = length $@ ? "Error: $@" =~ s/\n?\z/\n/r : "";
    utf8::encode($trace) if utf8::is_utf8($trace);
    %reply = (exit_status => 1, raised => ["Error", "*"]) if $trace;
    $reply{seconds} = Time::HiRes::time() - $started;
    $reply{stdout} = base64(take_capture("stdout"));
    $reply{stderr} = base64(substr(take_capture("stderr"), -4096) . $trace);
    (\%reply, $value);
}

sub find {
    my ($last, $wanted, @others) = @_;
    return $last if @others && ref $last eq "CODE";
    my %subs;
    for my $package ("main", $source =~ /\bpackage\s+([\w:]+)/g) {
        $subs{$_} //= $package->can($_) for $source =~ /\bsub\s+(\w+)/g;
    }
    my @all = grep { $_ } values %subs;
    my ($named) = grep { $_ } @subs{ $wanted, @others };
    $named // (@others && @all == 1 ? $all[0] : undef);
}

# Perl's scalars have no type, so they take the one that all of the exercise's answers have.
sub plain {
    my ($value, $leaves) = @_;
    return [map { plain($_, $leaves) } @$value] if ref $value eq "ARRAY";
    return { map { $_ => plain($value->{$_}, $leaves) } keys %$value } if ref $value eq "HASH";
    return $value if JSON::PP::is_bool($value);
    die "foreign\n" if ref $value;
    return $value ? \1 : \0 if $leaves eq "bool";
    return undef unless defined $value;
    return 0 + $value if $leaves eq "number" && looks_like_number($value) && $value * 0 == 0;
    $leaves eq "string" || (looks_like_number($value) && $value * 0 != 0) ? "$value" : $value;
}

sub apply {
    my ($sub, $given) = @_;
    # A sub that never follows a reference gets the items of its one list.
    my $is_flat = @$given == 1 && ref $given->[0] eq "ARRAY" && $source !~ /[@%\$#][\${]|->|[\]}]\[/;
    my $arguments = $is_flat ? $given->[0] : $given;
    my @values = $settings->{list} ? $sub->(@$arguments) : scalar $sub->(@$arguments);
    for my $next (@$given[1 .. $#$given]) {
        last unless @values == 1 && ref $values[0] eq "CODE";
        @values = $settings->{list} ? $values[0]->($next) : scalar $values[0]->($next);
    }
    !$settings->{list} || (@values == 1 && ref $values[0] eq "ARRAY") ? $values[0] : \@values;
}

sub take_files {
    opendir my $folder, ".";
    my @names = grep { -f && !-l && !/^\.golfbed-std/ } readdir $folder;
    my %files = map { $_ => base64(slurp($_)) } @names;
    unlink @names;
    \%files;
}

sub call {
    my ($sub, $given) = @_;
    my ($reply, $value) = attempt(sub { apply($sub, $given) });
    $reply->{truth} = $value ? \1 : \0;
    $reply->{changed} = eval { plain($given, $settings->{leaves}) } if $settings->{loose};
    $reply->{files} = take_files() if $settings->{pictures};
    if ($settings->{pictures} && defined $value && !ref $value) {
        $reply->{files}{".golfbed-returned"} = eval { base64($value) } // "";
    }
    elsif (!eval { $reply->{value} = plain($value, $settings->{leaves}); 1 }) {
        $reply->{foreign} = "$value";
    }
    $reply;
}

my ($reply, $last) = attempt(sub {
    my $value = evaluate(qq{package main;\n#line 1 "$file"\n$source});
    die $@ if $@;
    $value;
});
my %found = map { $_->[0] => scalar find($last, @$_) } @{ $settings->{names} };
send_reply({ %$reply, value => [grep { $found{$_} } keys %found] });
while (my $request = receive()) {
    my $sub = $found{ $request->{names}[0] };
    send_reply($sub ? call($sub, $request->{arguments}) : { misuse => "missing" });
}
